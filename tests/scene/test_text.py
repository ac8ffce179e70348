import pytest

from sandbox.files.errors import BadInput
from sandbox.files.text import SCENE_LIMIT, read_start, read_text
from tests.helpers import write

CONTENT = '# Дверь\ntitle = "Wächter 🐉"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["unmarked", "marked"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_written_back_byte_for_byte(encoding, mark, newline):
    raw = (mark + CONTENT.replace("\n", newline)).encode(encoding)
    text = read_text(write("scene.toml", raw), SCENE_LIMIT)
    assert (text.content, text.encode()) == (CONTENT, raw)


def test_a_start_may_end_inside_a_letter():
    assert read_start(write("scene.toml", CONTENT), 5) == "# Д\ufffd"


def test_a_picture_is_not_text():
    with pytest.raises(BadInput, match="not a text file"):
        read_text(write("points.csv", b"GIF89a\x01\0\x01\0"), SCENE_LIMIT, lenient=True)
