#!/bin/sh
# Installs redis-server and Chromium where they are missing, or prints the command that would.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

redis=""
has redis-server || [ -n "${REDIS_URL:-}" ] || redis=yes
browser=""
has chromium || has chromium-browser || has google-chrome || [ -n "${BROWSER_PATH:-}" ] ||
    [ -d "/Applications/Google Chrome.app" ] || browser=yes
[ -n "$redis$browser" ] || exit 0

sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo "
if has apt-get; then
    install="${sudo}apt-get update -qq && ${sudo}apt-get install -y -qq ${redis:+redis-server }${browser:+chromium}"
elif has dnf; then
    install="${sudo}dnf install -y ${redis:+redis }${browser:+chromium}"
elif has brew; then
    install="brew install ${redis:+redis }${browser:+google-chrome}"
else
    echo "Install ${redis:+redis-server }${browser:+chromium }with your package manager, then run make again." >&2
    exit 2
fi

echo "Nextbest needs programs that are missing here. Installing them with: $install" >&2
DEBIAN_FRONTEND=noninteractive sh -c "$install" || {
    echo "That failed. Run it yourself, then run make again: $install" >&2
    exit 2
}
