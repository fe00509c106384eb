"""Godot makes a class's help in the editor from its `##` comments."""

import re

import pytest

from wits.host import bundle

SCRIPTS = {
    path.stem: text
    for path in sorted((bundle.ADDON / "runtime").rglob("*.gd"))
    if re.search("^(class_name|@abstract)", text := path.read_text("utf-8"), re.MULTILINE)
}
MEMBER = r"(?:@\w+(?:\(.*\))? )*(?:static )?(?:func|var|const|signal|enum) ([A-Za-z]\w*)(.*)"


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_public_class_and_each_public_member_has_help(name):
    assert re.search("^extends .*\n## ", SCRIPTS[name], re.MULTILINE)
    accessors = re.findall(r"\b[gs]et = (\w+)", SCRIPTS[name])
    bare = [
        member
        for above, member, rest in re.findall(f"^(?=(.*)\n{MEMBER})", SCRIPTS[name], re.MULTILINE)
        if not above.startswith(("##", "@export"))
        and member not in accessors
        and not re.match(rf" := (preload\(|\w+\.{member}$)", rest)
    ]
    assert bare == []
