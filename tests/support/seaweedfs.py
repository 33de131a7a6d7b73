"""A real S3 server on loopback, with no telemetry. A test module takes its fixtures with `pytest_plugins`."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
from functools import cached_property
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "seaweedfs"
KEYS = {"AWS_ACCESS_KEY_ID": "author", "AWS_SECRET_ACCESS_KEY": "a-secret-for-tests"}
BUCKET = "books"
_PORTS = [f"-{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
_START_SECONDS = 120


class SeaweedFS:
    def __init__(self, program, home):
        self._program, self._home, self._process = program, home, None
        with contextlib.ExitStack() as held:
            ports = [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in _PORTS]
        self._ports = [f"{flag}={port}" for flag, port in zip(_PORTS, ports, strict=True)]
        self.url = f"http://127.0.0.1:{ports[0]}"
        keys = dict(zip(("accessKey", "secretKey"), KEYS.values(), strict=True))
        identity = {"name": "author", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
        (home / "s3.json").write_text(json.dumps({"identities": [identity]}))

    @cached_property
    def client(self):
        import boto3
        from botocore.config import Config

        config = Config(retries={"total_max_attempts": 1}, read_timeout=20)
        return boto3.Session(*KEYS.values(), region_name="us-east-1").client("s3", endpoint_url=self.url, config=config)

    def start(self):
        """Returns once a blob can be written and read. What it held before is still there."""
        from botocore.exceptions import BotoCoreError, ClientError

        command = [self._program, "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
        command += ["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", *self._ports]
        command += ["-filer.localSocket=filer.sock", "-master.volumeSizeLimitMB=64", "-volume.max=32"]
        command += ["-volume.minFreeSpace=0", "-master.electionTimeout=1s"]
        with (self._home / "log").open("a") as log:
            self._process = subprocess.Popen(command, cwd=self._home, stdout=log, stderr=log)
        client, deadline = self.client, time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(BotoCoreError, ClientError):
                if not client.list_buckets()["Buckets"]:
                    client.create_bucket(Bucket=BUCKET)
                client.put_object(Bucket=BUCKET, Key="ready", Body=b"ready")
                return
            time.sleep(0.2)
        pytest.fail(f"SeaweedFS did not start:\n{(self._home / 'log').read_text()[-3000:]}")

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def keys(self, prefix):
        pages = self.client.get_paginator("list_objects_v2").paginate(Bucket=BUCKET, Prefix=prefix)
        return [each["Key"] for page in pages for each in page.get("Contents", ())]


def keep_aws_local(monkeypatch, endpoint, folder):
    """boto3 sees none of the developer's settings, asks no metadata service for keys, and goes only to `endpoint`."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(folder / "none"))


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    found = subprocess.run([SCRIPT], capture_output=True, text=True)
    if found.returncode:
        pytest.skip(found.stderr)
    home = tmp_path_factory.mktemp("seaweedfs")
    server = SeaweedFS(found.stdout.strip(), home)
    try:
        with pytest.MonkeyPatch.context() as monkeypatch:
            keep_aws_local(monkeypatch, server.url, home)
            server.start()
        yield server
    finally:
        server.kill()
    shutil.rmtree(home)


@pytest.fixture
def s3(s3_server, isolated, monkeypatch, tmp_path):
    keep_aws_local(monkeypatch, s3_server.url, tmp_path)
    for name, value in (KEYS | {"AWS_MAX_ATTEMPTS": "2"}).items():
        monkeypatch.setenv(name, value)
    return s3_server
