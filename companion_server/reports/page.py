"""A report as one HTML file."""

from base64 import b64encode
from html import escape
from pathlib import Path

import msgspec

from companion_server.reports.contents import Report

_TEMPLATE = Path(__file__).parents[1] / "bundles" / "panel-report.html"
_MARK = b'<script id="report" type="application/octet-stream">'


def page_of(report: Report) -> str:
    """The results are stored as base64, in which no text of the designer's can be taken for markup."""
    stored = b64encode(msgspec.msgpack.encode(report)).decode()
    template = _TEMPLATE.read_text(encoding="utf-8")
    return template.replace("<!--report-->", stored, 1).replace("<!--title-->", escape(report.title), 1)


def is_report_page(content: bytes) -> bool:
    return _MARK in content
