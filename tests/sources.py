"""Small exports and folders of notes, as other programs make them."""

import json
import zipfile

from driving import photo_bytes

LIDO = {
    "creationDate": "2021-06-01T22:30:00Z",
    "timeZone": "Asia/Tokyo",
    "text": "Swam at last\\. Cold\\!\ufffc\n\n![](dayone-moment://ABC)",
    "tags": ["open water"],
    "starred": True,
    "photos": [{"identifier": "ABC", "md5": "0a1b"}],
}


def archive(folder, entries=(LIDO,), **members):
    """Day One's zip. A member that is a list is another journal."""
    path = folder / "Day One.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, data in ({"Journal.json": list(entries), "photos/0a1b.jpeg": photo_bytes()} | members).items():
            zipped.writestr(name, json.dumps({"entries": data}) if isinstance(data, list) else data)
    return path


def notes(folder, **texts):
    for name, text in texts.items():
        (folder / "Daily" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "Daily" / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / "Daily"


def jrnl(folder, *entries):
    """Each entry is a line such as: 2020-01-01 10:00 Rain."""
    fields = [dict(zip(("date", "time", "title"), entry.split(" ", 2), strict=True)) for entry in entries]
    (folder / "jrnl.json").write_text(json.dumps({"entries": fields}))
    return folder / "jrnl.json"


def texts(oracle, *filters):
    return [entry["text"] for entry in oracle.json("read", *filters)]
