"""A call's parameters, the same whether they came as a query, a form or JSON."""

import json
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from python_multipart.exceptions import FormParserError
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException
from starlette.requests import Request

from bot.practice.chats import Json
from bot.practice.errors import bad_request
from bot.practice.files import Upload

T = TypeVar("T")

# A form carries every value as text; these are the ones that really are text.
_TEXTS = {
    "callback_query_id",
    "caption",
    "description",
    "document",
    "inline_query_id",
    "language_code",
    "parse_mode",
    "photo",
    "secret_token",
    "short_description",
    "text",
    "url",
}


@dataclass
class Params:
    values: Json
    uploads: dict[str, Upload] = field(default_factory=dict)

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self.values.get(name)
        if kind is str and type(value) is int:
            value = str(value)
        elif kind is not str and isinstance(value, str):
            value = _decode(value)
        if value is None or isinstance(value, kind):
            return value
        raise bad_request(f'can\'t parse field "{name}"')

    def text(self, name: str) -> str:
        return self.get(name, str) or ""

    def number(self, name: str) -> int:
        return self.get(name, int) or 0

    def flag(self, name: str) -> bool:
        return str(self.values.get(name)).lower() in ("true", "1", "yes")

    def part(self, name: str) -> "Params":
        return Params(self.get(name, dict) or {}, self.uploads)

    def parts(self, name: str) -> list["Params"]:
        return [Params({name: item}).part(name) for item in self.get(name, list) or []]

    def file(self, name: str) -> Upload | str:
        """An upload, sent under this name or attached under another, or else a file id."""
        value = self.text(name)
        if value and not value.startswith("attach://"):
            return value
        upload = self.uploads.get(value.removeprefix("attach://") or name)
        if upload is None:
            raise bad_request(f"there is no {name} in the request")
        return upload

    @property
    def chat_id(self) -> int | None:
        value = _decode(str(self.values.get("chat_id")))
        return value if isinstance(value, int) else None


async def read(request: Request) -> Params:
    fields = dict(request.query_params)
    params = Params({})
    content_type = request.headers.get("content-type", "")
    try:
        if content_type.startswith("multipart/form-data"):
            async with request.form() as form:
                for name, value in form.items():
                    if isinstance(value, UploadFile):
                        params.uploads[name] = Upload(value.filename or name, await value.read())
                    else:
                        fields[name] = value
        elif (body := await request.body()) and content_type.startswith("application/json"):
            params.values = dict(json.loads(body))
            json.dumps(params.values, ensure_ascii=False).encode()  # refuses half an emoji
        else:
            fields.update(parse_qsl(body.decode(), keep_blank_values=True))
    except UnicodeError:
        raise bad_request("strings must be encoded in UTF-8") from None
    except (ValueError, TypeError, MultiPartException, FormParserError):
        raise bad_request("can't parse the request body") from None
    for name, text in fields.items():
        params.values.setdefault(name, text if name in _TEXTS else _decode(text))
    return params


def _decode(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
