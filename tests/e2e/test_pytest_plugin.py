"""Plain `pytest` in a workspace checks the entries."""

import subprocess
import sys


def test_plain_pytest_gives_one_test_an_entry_and_imports_none(shop):
    shop.problem()
    escape = f"open({str(shop.root / 'escaped')!r},'w')\n"
    shop.entry("good", "lambda n:n*2")
    shop.entry("old", "def f(n):print n*2", "2")
    shop.entry("test_bad", "lambda n:n*3")
    shop.entry("conftest", escape)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    output = subprocess.run(command, cwd=shop.root, capture_output=True, text=True).stdout
    assert "2 failed, 2 passed" in output
    assert "call     f(1)" in output
    assert not (shop.root / "escaped").exists()


def test_an_entry_in_another_language_can_be_named(shop):
    shop.problem("examples=[((1,), 2)], complete=True, io='stdin'")
    shop.write("solutions/p/perl/bad.pl", "print 3")
    named = shop.write("solutions/p/perl/good.pl", "print<STDIN>*2")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", named]
    output = subprocess.run(command, cwd=shop.root, capture_output=True, text=True).stdout
    assert "1 passed" in output and "failed" not in output
