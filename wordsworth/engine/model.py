"""Trained models, and their files. The format is in docs/formats.md."""

import io
import json
import zipfile
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.format import read_array
from numpy.typing import NDArray

from wordsworth import storage
from wordsworth.errors import InputError
from wordsworth.validation import real_number

KIND, VERSION = "model", 2  # of training files too. Version 1 had no league, and reads the same
STEPS_TO_TOP_SCORE = 1024  # the precision that values are stored at
MOST_BYTES = 2 << 30
LARGEST_VALUE = 1e6

Floats = NDArray[np.float32]


@dataclass
class Model:
    about: dict[str, Any]  # "lines" is the digest of the line rules that it is for
    tables: Floats  # [kind of caller][place][state]; with no states if the rules have no graph
    phases: Floats  # [kind of caller][...]
    networks: Floats  # [kind of caller][...]


def write_arrays(
    path: storage.StrPath, about: dict[str, Any], kind: str, arrays: dict[str, Any]
) -> None:
    """An .npz file, with no timestamps, so that the same arrays give the same bytes."""
    header = {"format": f"wordsworth-{kind}", "version": VERSION, **about}
    arrays = arrays | {"about": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    with storage.atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(
                zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED
            )


def read_arrays(data: bytes, kind: str, source: object) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError("too large")
            arrays = {
                name.removesuffix(".npy"): read_array(
                    io.BytesIO(archive.read(name)), allow_pickle=False
                )
                for name in archive.namelist()
            }
        header = arrays.pop("about").tobytes()
    except Exception:  # zipfile, its codecs and NumPy each raise many kinds, and document few
        raise InputError(f"{source} is not a wordsworth {kind} file, or is damaged") from None
    return storage.parse_document(header, kind, VERSION, source), arrays


def _corrections(tables: Floats, solved: Floats) -> tuple[NDArray[np.int16], float]:
    step = max(float(solved.max(initial=0)), 1) / STEPS_TO_TOP_SCORE
    return np.rint((tables - solved) / step).clip(-32768, 32767).astype("<i2"), step


def as_stored(tables: Floats, solved: Floats) -> Floats:
    """The tables that a model file would give back."""
    corrections, step = _corrections(tables, solved)
    return checked_floats(solved + np.float32(step) * corrections)


def save_model(path: storage.StrPath, model: Model, solved: Floats) -> None:
    """Tables are stored as corrections to the solved one, most of which are zero."""
    corrections, step = _corrections(model.tables, solved)
    arrays = {"solved": solved, "corrections": corrections}
    arrays |= {"phases": model.phases, "networks": model.networks}
    write_arrays(path, model.about | {"step": step}, KIND, arrays)


def parse_model(data: bytes, source: object) -> Model:
    about, arrays = read_arrays(data, KIND, source)
    with storage.fields_of(source):
        solved, corrections = checked_floats(arrays["solved"]), arrays["corrections"]
        if corrections.dtype != "<i2" or corrections.shape[2:] != solved.shape or solved.ndim != 1:
            raise ValueError("its tables have the wrong shape or type")
        step = np.float32(real_number("its step", about["step"], 0, LARGEST_VALUE))
        parts = (solved + step * corrections, arrays["phases"], arrays["networks"])
        return Model(about, *map(checked_floats, parts))


def checked_floats(array: NDArray[Any]) -> Floats:
    """Kernels choose a move by comparing values, and with NaN or an overflow they find none."""
    if array.dtype.kind != "f" or not (np.abs(array) < np.float32(LARGEST_VALUE)).all():
        raise ValueError("it holds values that are too large, or are not numbers")
    return np.ascontiguousarray(array, np.float32)
