"""Tiled's maps and templates, in the shape of its JSON whichever way they were saved."""

from functools import cache, partial
from pathlib import Path
from xml.etree.ElementTree import Element

from sandbox.files.errors import BadInput
from sandbox.files.text import IMPORT_LIMIT, read_text
from sandbox.readers.routes.route import existing_file
from sandbox.readers.trees import Node, parse_json, parse_xml

LINES = ("polyline", "polygon")
SHAPES = (*LINES, "point", "ellipse", "capsule", "text", "gid")


def read_tiled(path: Path) -> Node:
    text = read_text(path, IMPORT_LIMIT).content.lstrip()
    if not text.startswith("<"):
        return parse_json(text)
    root = parse_xml(text, unwanted=("tile", "chunk", "data"))
    return _from_xml(root) if root.tag in ("map", "template") else Node()


def properties(owner: Node) -> list[Node]:
    if isinstance(values := owner.get("properties"), Node):  # before Tiled 1.2
        return [Node(name=name, value=value) for name, value in values.items()]
    return owner.children("properties")


class Templates:
    """Each is read once, however many objects use it."""

    def __init__(self, folder: Path, files: list[Path]) -> None:
        self._find, self._files = cache(partial(existing_file, folder)), files
        self._objects: dict[Path, Node | str] = {}
        """For each file, its object, or what is wrong with it."""

    def apply(self, own: Node) -> Node:
        """What an object has of its own wins, a shape of any kind too."""
        if not (name := own.text("template")):
            return own
        lent = self._object(name)
        if any(map(own.get, SHAPES)):
            lent = Node({key: value for key, value in lent.items() if key not in SHAPES})
        by_name = {each.text("name"): each for each in (*properties(lent), *properties(own))}
        return Node(lent | own, properties=list(by_name.values()))

    def _object(self, name: str) -> Node:
        if not (path := self._find(name)):
            raise BadInput("it is missing")
        if path not in self._objects:
            self._files.append(path)
            try:
                root = read_tiled(path)
                self._objects[path] = (
                    next(iter(root.children("objects")), root.child("object")) or "it holds no object"
                )
            except BadInput as error:
                self._objects[path] = str(error)
        if isinstance(found := self._objects[path], str):
            raise BadInput(found)
        return found


def _from_xml(element: Element) -> Node:
    node = Node(element.attrib, layers=[], objects=[], properties=[])
    for child in element:
        if child.tag in ("group", "objectgroup"):
            node["layers"].append(_from_xml(child))
        elif child.tag == "object":
            node["objects"].append(_from_xml(child))
        elif child.tag == "properties":
            node["properties"] = [Node(each.attrib) for each in child]
        elif child.tag in SHAPES:
            node[child.tag] = child.get("points", "") if child.tag in LINES else True
    return node
