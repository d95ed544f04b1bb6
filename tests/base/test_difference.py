from golfbench.base.difference import pieces


def test_a_long_change_is_one_cut_and_one_addition():
    old = f"f({[*range(8000)]})"
    runs = list(pieces(old, new := old.replace(" ", "")))
    assert [kind for kind, _ in runs] == ["same", "cut", "added", "same"]
    assert "".join(text for kind, text in runs if kind != "added") == old
    assert "".join(text for kind, text in runs if kind != "cut") == new
