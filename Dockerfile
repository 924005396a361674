FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends chromium fonts-liberation \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home nextbest \
    && install -d -o nextbest /data

# Name an index that has torch's CPU build here, or the image will carry the CUDA one.
ARG PIP_EXTRA_INDEX_URL
COPY requirements.lock /src/
RUN pip install --no-cache-dir --constraint /src/requirements.lock torch
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock "/src[s3]"

USER nextbest
ENV NEXTBEST_FILES=/data
RUN nextbest prepare

EXPOSE 3000
ENTRYPOINT ["nextbest"]
CMD ["serve"]
