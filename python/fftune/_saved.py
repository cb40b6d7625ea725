"""All that a winner is made from, and the file that holds it."""

import json
import os
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path
from types import NoneType

from fftune._command import Json, StrPath
from fftune._errors import InputError, MachineError
from fftune._kernel_file import SOURCE_FILE

_FORMAT = "fftune winner"
_VERSION = 1
_HEADERS = Path("headers")


@dataclass(frozen=True)
class Saved:
    backend: str
    kernel: Json
    """The keys of its JSON file. They name no data, and no file but these:"""
    files: dict[str, str]
    variants: list[Json]
    """Each that some SM takes, with its time. The best of an SM comes before its others."""
    sm: int
    """That it was made for."""
    gain: float | None
    header: str | None

    def write(self, path: StrPath) -> None:
        """A file that is there stays whole until the new one is."""
        text = json.dumps({"format": _FORMAT, "version": _VERSION, **asdict(self)}, indent=1)
        temporary = Path(path).parent / f".fftune-{uuid.uuid4().hex}.tmp"
        try:
            temporary.write_text(text + "\n", encoding="ascii")
            temporary.replace(path)
        except OSError as error:
            is_bad_path = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
            raise (InputError if is_bad_path else MachineError)(f"cannot write {path}: {error.strerror}") from None
        finally:
            if os.path.exists(temporary):
                temporary.unlink()

    @staticmethod
    def read(path: StrPath) -> "Saved":
        try:
            document = json.loads(Path(path).read_bytes())
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except ValueError as error:
            raise InputError(f"{path} is not JSON: {error}") from None
        if not isinstance(document, dict) or document.pop("format", None) != _FORMAT:
            raise InputError(f"{path} is not a saved winner")
        if (version := document.pop("version", None)) != _VERSION:
            raise InputError(f"{path} is of version {version}; this fftune reads version {_VERSION}")
        kinds: dict[str, type | tuple[type, ...]] = {
            "backend": str,
            "kernel": dict,
            "files": dict,
            "variants": list,
            "sm": int,
        }
        for key, kind in (kinds | {"gain": (float, int, NoneType), "header": (str, NoneType)}).items():
            if key not in document or not isinstance(document[key], kind):
                raise InputError(f"{path}: {key} is missing or damaged")
        if SOURCE_FILE not in document["files"] or not all(isinstance(t, str) for t in document["files"].values()):
            raise InputError(f"{path}: files is damaged")
        return Saved(**{key: document[key] for key in Saved.__dataclass_fields__})


def from_survey(keys: Json, source: str, survey: Json, gain: float | None = None, header: str | None = None) -> Saved:
    kernel, files = _self_contained(keys, source, survey)
    return Saved(survey["backend"], kernel, files, survey["variants"], survey["sm"], gain, header)


def _self_contained(keys: Json, source: str, survey: Json) -> tuple[Json, dict[str, str]]:
    """The keys with counts in place of data, and with copies of the headers, which lie to each other as they did."""
    keys, files = dict(keys), {SOURCE_FILE: source}
    if "arguments" in keys:
        keys["arguments"] = [_without_data(*each) for each in zip(keys["arguments"], survey["counts"], strict=True)]
    if folders := keys["includes"]:
        headers = [Path(os.path.normpath(header)) for header in survey["headers"]]
        root = os.path.commonpath([*folders, *(header.parent for header in headers)])
        keys["includes"] = [str(_HEADERS / os.path.relpath(folder, root)) for folder in folders]
        files |= {f"{folder}/.folder": "" for folder in keys["includes"]}  # one may hold nothing else
        for header, path in zip(headers, survey["headers"], strict=True):
            files[str(_HEADERS / header.relative_to(root))] = Path(path).read_bytes().decode(errors="surrogateescape")
    return keys, files


def _without_data(entry: Json, count: int | None) -> Json:
    kept = {key: value for key, value in entry.items() if key not in ("file", "expected")}
    return {"count": count} | kept if "buffer" in entry else kept
