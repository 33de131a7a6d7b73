"""Stores a backup's blobs in an S3 bucket. Credentials, region and endpoint are found as AWS's own tools find them."""

import base64
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager

import boto3
from botocore import exceptions
from botocore.config import Config

from core.advice import advice
from core.errors import InputError, StoppedError
from core.llm.presets import is_on_this_machine

_ADDRESS = re.compile(r"s3://([A-Za-z0-9][A-Za-z0-9._-]{1,254})(?:/(.*))?")
_CONFIG = Config(
    connect_timeout=10,
    read_timeout=30,
    retries={"mode": "standard"},
    max_pool_connections=16,
    # Many S3 servers know nothing of AWS's newer checksums, and SAGA checks every byte itself.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
_KEYS = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE."


class S3Target:
    """A backup target at `s3://bucket/prefix`."""

    def __init__(self, address: str, endpoint: str | None) -> None:
        found = _ADDRESS.fullmatch(address)
        parts = [part for part in (found[2] or "").split("/") if part] if found else []
        if not found or {".", ".."} & set(parts):
            raise InputError(f"{address} is not an address in S3. Give it as s3://bucket/prefix.")
        self._bucket, self._prefix = found[1], "".join(f"{part}/" for part in parts)
        self.name = self.address = "/".join([f"s3://{self._bucket}", *parts])
        try:
            config = _CONFIG.merge(Config(proxies={})) if is_on_this_machine(endpoint or "") else _CONFIG
            self._client = boto3.Session().client("s3", endpoint_url=endpoint, config=config)
        except (ValueError, exceptions.BotoCoreError) as error:
            raise InputError(
                f"The S3 settings are not valid: {error}. Check "
                + advice("--endpoint and your AWS settings", "the endpoint and your AWS settings")
                + "."
            ) from error

    def keys_in(self, folder: str) -> Iterator[str]:
        pages = self._client.get_paginator("list_objects_v2")
        with self._translating_errors():
            for page in pages.paginate(Bucket=self._bucket, Prefix=self._prefix + folder):
                keys = (each["Key"].removeprefix(self._prefix) for each in page.get("Contents", ()))
                yield from (key for key in keys if key and not key.endswith("/"))

    def get(self, key: str, limit: int) -> bytes | None:
        with self._translating_errors():
            try:
                found = self._client.get_object(Bucket=self._bucket, Key=self._prefix + key)
            except self._client.exceptions.NoSuchKey:
                return None
            with found["Body"]:  # Only a read to the end notices a connection that was cut.
                return found["Body"].read(None if found.get("ContentLength", limit) < limit else limit)

    def put(self, key: str, data: bytes) -> None:
        # A bucket with Object Lock takes no upload without a checksum, and every server knows this one.
        digest = base64.b64encode(hashlib.md5(data, usedforsecurity=False).digest()).decode()
        with self._translating_errors():
            self._client.put_object(Bucket=self._bucket, Key=self._prefix + key, Body=data, ContentMD5=digest)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.NoCredentialsError, exceptions.PartialCredentialsError) as error:
            raise InputError(f"No AWS credentials were found for {self.name}. {_KEYS}") from error
        except exceptions.ParamValidationError as error:
            raise InputError(f"{self.name} is not an address in S3. Give it as s3://bucket/prefix.") from error
        except exceptions.ClientError as error:
            code = error.response.get("Error", {}).get("Code", "")
            status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 500)
            if code == "NoSuchBucket":
                raise InputError(f"There is no bucket {self._bucket}. Create it, or check its name.") from error
            if status in (401, 403):
                raise InputError(f"{self.name} refused your keys ({code}). {_KEYS}") from error
            if status < 500 and status not in (408, 429):
                raise InputError(f"{self.name} refused ({code}). Check the address, endpoint and region.") from error
            raise StoppedError(f"The server of {self.name} failed ({code}). Try again later.") from error
        except exceptions.BotoCoreError as error:
            raise StoppedError(
                f"{self.name} cannot be reached. {error}. Check the network and the endpoint."
            ) from error
