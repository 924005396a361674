"""A report as a PDF: words on the left, charts on the right, on one page where they fit."""

import asyncio
import base64
import re
from html import escape

from tools.charts.renderer import Renderer
from tools.charts.theme import BLUE, FONT, GRID, INK, MUTED, ORANGE
from tools.result import Chart, Report, Section, is_marked

MOST_TO_SQUEEZE = 3  # pages that the compact layout may yet bring to one
PAGE_MM, LEAST_CHART_MM = 228, 30  # the height that sections share, and a chart's least
TALL = 600  # a chart taller than this would be unreadable if it shared its width

STYLE = f"""
@page {{ size: A4; margin: 12mm }}
* {{ box-sizing: border-box; margin: 0 }}
body {{ font-family: {FONT}; line-height: 1.38; color: {INK}; overflow-wrap: anywhere }}
header {{ border-bottom: 2px solid {BLUE}; padding-bottom: .8em }}
h1 {{ font-size: 2em; line-height: 1.15 }}
header p {{ color: {MUTED}; margin-top: .3em }}
section {{ display: flex; gap: 2em; padding: 1em 0; break-inside: avoid }}
section + section {{ border-top: 1px solid {GRID} }}
.words {{ flex: 1; min-width: 0 }}
h2 {{ font-size: 1em; color: {BLUE} }}
.verdict {{ font-size: 1.15em; font-weight: 600; line-height: 1.3; margin: .25em 0 .4em }}
ul {{ padding-left: 1.5em }}
.marked {{ list-style: none; text-indent: -1.2em }}
.caveat {{ border-left: 2px solid {ORANGE}; padding-left: .6em; margin-top: .4em }}
footer {{ color: {MUTED}; font-size: .9em; margin-top: .5em }}
.charts {{ flex: none; width: 21em }}
.charts.tall {{ width: 24em }}
img {{ display: block; width: 100%; max-height: 235mm; object-fit: contain; break-inside: avoid }}
.roomy {{ font-size: 9pt }}
.compact {{ font-size: 7pt; line-height: 1.25 }}
.compact section {{ padding: .4em 0; gap: 1em }}
.compact .charts {{ width: auto; max-width: 41em; display: flex; flex-wrap: wrap }}
.compact img {{ width: 20em; align-self: start }}
.compact h1 {{ font-size: 1.7em }}
"""


async def print_report(report: Report, renderer: Renderer) -> bytes:
    """Raises `RenderFailed` when the browser does."""
    sections = [await _section(section, renderer) for section in report.sections]
    head = f"<h1>{escape(report.title)}</h1><p>{escape(report.subtitle)}</p>"

    async def printed(layout: str, style: str = "") -> bytes:
        return await renderer.pdf(
            f'<!doctype html><html lang="en"><meta charset="utf-8">'
            f"<title>{escape(report.title)}</title><style>{STYLE}{style}</style>"
            f'<body class="{layout}"><header>{head}</header>{"".join(sections)}'
        )

    roomy = await printed("roomy")
    if 1 < count_pages(roomy) <= MOST_TO_SQUEEZE:
        tallest = max(PAGE_MM // len(sections), LEAST_CHART_MM)
        for style in ("", f".compact img {{ max-height: {tallest}mm }}"):
            if count_pages(compact := await printed("compact", style)) == 1:
                return compact
    return roomy


def count_pages(pdf: bytes) -> int:
    return len(re.findall(rb"/Type /Page\b", pdf))


async def _section(section: Section, renderer: Renderer) -> str:
    finding = section.finding
    details = "".join(
        f'<li class="{"marked" * is_marked(line)}">{escape(line)}</li>' for line in finding.details
    )
    caveats = "".join(f'<p class="caveat">{escape(line)}</p>' for line in finding.caveats)
    words = (
        f'<h2>{escape(section.heading)}</h2><p class="verdict">{escape(finding.verdict)}</p>'
        f"<ul>{details}</ul>{caveats}<footer>{escape(section.footer)}</footer>"
    )
    images = await asyncio.gather(*(_image(chart, renderer) for chart in section.charts))
    tall = any(chart.figure["layout"]["height"] > TALL for chart in section.charts)
    charts = f'<div class="charts{" tall" * tall}">{"".join(images)}</div>' * bool(images)
    return f'<section><div class="words">{words}</div>{charts}</section>'


async def _image(chart: Chart, renderer: Renderer) -> str:
    data = base64.b64encode(await renderer.svg(chart)).decode()
    return f'<img alt="{escape(chart.alt_text)}" src="data:image/svg+xml;base64,{data}">'
