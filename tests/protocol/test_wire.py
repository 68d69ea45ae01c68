import json
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion_server.protocol import PROTOCOL
from companion_server.protocol.__main__ import schema
from companion_server.protocol.designs import FigmaDesign, IconFile, PictureDesign, SvgDesign
from companion_server.protocol.envelope import Answer, Call
from companion_server.protocol.replies import Failure, Reply
from companion_server.protocol.requests import Check, Rate, Request, SuggestTip
from companion_server.protocol.wire import decode_call, encode

TYPES = [request.__struct_config__.tag for request in get_args(Request)]
FIELDS = sorted({field for request in get_args(Request) for field in request.__struct_fields__} | {"kind", "data"})

designs = st.one_of(
    st.builds(SvgDesign, name=st.text(), data=st.binary(), selection=st.lists(st.text())),
    st.builds(PictureDesign, name=st.text(), data=st.binary()),
    st.builds(FigmaDesign, name=st.text(), data=st.binary(), tree=st.text()),
)
requests = st.one_of(
    st.builds(Check, designs=st.lists(designs, min_size=1, max_size=3), team=st.none() | st.text()),
    st.builds(Rate, icon=st.builds(IconFile, name=st.text(), data=st.binary()), previous=st.none() | st.binary()),
    st.builds(SuggestTip, label=st.text(max_size=50)),
)
calls = st.builds(Call, protocol=st.just(PROTOCOL), id=st.integers(0, 2**53 - 1), request=requests)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3),
    max_leaves=6,
)


@given(calls, st.booleans())
def test_a_call_arrives_as_it_was_sent(call, binary):
    assert decode_call(encode(call, binary=binary), binary=binary) == call


@given(calls, st.booleans(), st.integers(min_value=0), st.binary(max_size=4))
def test_a_damaged_call_is_a_call_or_a_refusal(call, binary, position, noise):
    sent = encode(call, binary=binary)
    position %= len(sent)
    for damaged in sent[:position] + noise + sent[position + 1 :], sent[:position], noise:
        decoded = decode_call(damaged, binary=binary)
        assert isinstance(decoded, Call) or isinstance(decoded.reply, Failure)
        assert encode(decoded, binary=binary)


@given(st.sampled_from(TYPES), st.dictionaries(st.sampled_from(FIELDS), values, max_size=3), st.booleans())
def test_a_refusal_carries_the_id(type, fields, binary):
    codec = msgspec.msgpack if binary else msgspec.json
    sent = codec.encode({"request": {**fields, "type": type}, "protocol": PROTOCOL, "id": 9})
    assert decode_call(sent, binary=binary).id == 9


def test_a_refusal_names_the_field():
    sent = json.dumps({"protocol": PROTOCOL, "id": 1, "request": {"type": "compare", "size_px": 0}})
    refusal = decode_call(sent, binary=False)
    assert isinstance(refusal, Answer)
    assert "$.request.size_px" in refusal.reply.message


def test_pictures_travel_as_binary():
    png = bytes(range(256)) * 40
    call = Call(protocol=PROTOCOL, id=1, request=Check(designs=[PictureDesign(name="a", data=png)]))
    assert png in encode(call, binary=True)


@pytest.mark.parametrize("type", TYPES)
def test_the_schema_maps_each_request_to_a_reply(type):
    assert schema()["replies"][type] in {reply.__name__ for reply in get_args(Reply)} & set(schema()["$defs"])
