"""The file that exported code goes to. The `code` command and the Export menu save by the same rules."""

from collections.abc import Iterable
from pathlib import Path

from sandbox.extras.code.exported_scene import ExportedScene
from sandbox.extras.code.languages import Language
from sandbox.extras.code.retuning import ExportedFile
from sandbox.extras.code.scale import Scale
from sandbox.files.errors import BadInput, within
from sandbox.files.outputs import Output, is_ours, remember
from sandbox.files.writing import writing
from sandbox.scene.load import Source


def open_destination(
    output: Output, inputs: Iterable[Path | None], source: Source, tunings_for: Language | None
) -> ExportedFile | None:
    """Refuse a file that must not be replaced. If only tunings are exported, return the existing file for them."""
    path = output.path
    retunes = tunings_for is not None and path.is_file()  # this keeps the user's code, so it needs no force
    Output(path, output.force or retunes).check(inputs)
    if path.suffix.lower() == ".toml":
        raise BadInput(f"{path}: code must not take the place of a scene")
    if not (tunings_for and retunes):
        return None
    with within(path):
        return ExportedFile(path, tunings_for, source.path.stem)


def save(text: str, output: Output, existing: ExportedFile | None = None) -> None:
    """Write a whole file, or replace the tunings in an existing one."""
    if not existing:
        with output.writing() as temporary:
            temporary.write_text(text, encoding="utf-8")
        return
    with within(existing.path):
        content = existing.with_tunings(text)
    was_ours = is_ours(existing.path)
    with writing(existing.path) as temporary:
        temporary.write_bytes(content)
        if was_ours:  # a file that the user has edited stays theirs, so that a full export can't replace it
            remember(temporary)


def scale_for(
    exported: ExportedScene, existing: ExportedFile | None, per_metre: float | None, per_unit: float | None
) -> Scale:
    """Return the scale that the options ask for, or else the existing file's. One that misfits the scene is refused."""
    name = exported.source.name
    own = exported.scene.pixels_per_metre
    scale = existing.scale if existing else Scale()
    with within("--pixels-per-metre"):
        scale = scale if per_metre is None else Scale(per_metre)
    with within("--pixels-per-unit"):
        scale = scale if per_unit is None else Scale(own, pixels_per_unit=per_unit)
    if not own and (per_unit is not None or scale.pixels_per_unit != 1):
        raise BadInput(f"{name} is in metres, so it can't be exported in units of pixels")
    if own and per_metre not in (None, own):
        raise BadInput(
            f"--pixels-per-metre: {name} is in pixels already, at {own:g} to a metre. "
            "Leave the option out, or divide its numbers with --pixels-per-unit"
        )
    if own and existing and scale.factor != own and scale.pixels_per_unit == 1:
        raise BadInput(
            f"{existing.path}: its tunings are in {scale}, and the scene is in pixels at {own:g} to a metre. "
            f"To replace them with the scene's numbers all the same, give --pixels-per-metre {own:.15g}"
        )
    return scale
