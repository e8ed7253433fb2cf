FROM python:3.12-slim
RUN useradd --create-home --uid 10001 barsmith \
    && install -d -o barsmith -m 700 /data /home/barsmith/.cache
COPY pyproject.toml README.md /source/
COPY clients /source/clients
COPY models /source/models
COPY services /source/services
RUN pip install --no-cache-dir /source && rm -r /source
USER 10001
ENV BARSMITH_DATA_DIR=/data
ENTRYPOINT ["barsmith"]
CMD ["serve", "--host", "0.0.0.0"]
