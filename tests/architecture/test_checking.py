from support.layers import find_faults

LAYERS = {"base": [], "left": ["base"], "right": ["base"], "right/top": ["right", "left"]}


def test_an_arrow_may_skip_layers_on_its_way_down():
    assert find_faults({"right/top/a.c": ["base/b.h", "left/c.h", "right/top/d.h"]}, LAYERS) == []


def test_an_arrow_up_or_sideways_is_a_fault_and_so_is_a_stray_file():
    arrows = {"base/a.c": ["left/b.h"], "right/c.c": ["left/b.h", "right/top/d.h"]}
    assert len(find_faults(arrows, LAYERS)) == 3
    assert find_faults({"new/a.c": []}, LAYERS) == ["new/a.c is in no layer"]
