import contextlib
import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.tag_sheets import Entry, match_sheet, read_sheet

CLEAN = [Entry("a.png", ["Café", "dark mode"]), Entry("b.png", ["音楽"])]
SAVED = {
    "quoted": 'file,tags\na.png,"Café, dark mode"\nb.png,音楽\n',
    "unquoted": "file,tags\na.png,Café, dark mode\nb.png,音楽",
    "semicolons": "sep=;\r\nFile Name;Keywords\r\na.png;Café, dark mode\r\n;\r\nb.png;音楽\r\n",
    "titled": "Tags\n\nImage\tTag 1\tTag 2\na.png\tCafé\tdark mode\nb.png\t音楽\n",
    "pandas": ",path,labels\n0,a.png,\"['Café', 'dark mode']\"\n1,b.png,['音楽']\n",
    "mapping": json.dumps(dict(CLEAN)),
    "records": json.dumps({"designs": [entry._asdict() for entry in CLEAN]}),
    "lines": "\n".join(json.dumps(entry._asdict()) for entry in CLEAN),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "tags.txt"

    def read(content):
        path.write_bytes(content)
        return read_sheet(path)

    return read


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_reads_alike_however_it_was_saved(read, form, encoding):
    assert read(SAVED[form].encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file,tags\na,Café".encode("cp1252"), "save it as CSV UTF-8"),
        (b"PK\3\4", "workbook"),
        (b"a.png,dark", "no column is headed"),
        (b"tags,file\ndark,music,a.png", "quote its tags"),
        (b'[{"file": "a", "tags": [{}]}]', "must be text"),
        (b'{"a":' * 100_000, "recursion"),
    ],
    ids=range(6),
)
def test_an_unclear_sheet_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_a_name_fits_the_end_of_one_path():
    paths = [Path("ios/Home.png"), Path("android/home.png"), Path("ios/cart.png")]
    entries = [Entry("IOS\\home", ["a"]), Entry("cart.PNG", ["b"]), Entry("gone", ["c"])]
    assert match_sheet(entries, paths) == ({paths[0]: ["a"], paths[2]: ["b"]}, ["gone"])
    with pytest.raises(ValueError, match="give more of its path"):
        match_sheet([Entry("home", ["a"])], paths)


words = st.text("ab é音\"'-", max_size=6).map("x{}x".format)


@given(st.lists(st.builds(Entry, words, st.lists(words, max_size=3))), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_reads_back(read, entries, delimiter):
    sheet = io.StringIO()
    rows = [("file", "tags"), *((file, ", ".join(tags)) for file, tags in entries)]
    csv.writer(sheet, delimiter=delimiter).writerows(rows)
    assert read(sheet.getvalue().encode()) == entries


@given(
    st.sampled_from([*SAVED.values()]), st.integers(0, 60), st.text('",;\n\r\0[]{}:1', max_size=4)
)
def test_a_damaged_sheet_is_read_or_refused(read, clean, place, typo):
    with contextlib.suppress(ValueError):
        for entry in read((clean[:place] + typo + clean[place + 1 :]).encode()):
            assert all(tag == tag.strip() != "" for tag in entry.tags)
