import numpy as np

from companion_server.core.remembering import Memory, digest, forget, remembered


def asked_of(memory, *words):
    """The words that had to be worked out."""
    worked = []

    def shout(new):
        worked.extend(new)
        return [word.upper() for word in new]

    assert memory.each([digest(word.encode()) for word in words], words, shout) == [word.upper() for word in words]
    return worked


def test_each_distinct_item_is_worked_out_once():
    memory = Memory(8)
    assert asked_of(memory, "a", "b", "a") == ["a", "b"]
    assert asked_of(memory, "b", "c") == ["c"]


def test_the_least_recently_used_result_goes_first():
    memory = Memory(2)
    assert asked_of(memory, "a", "b", "c") == ["a", "b", "c"]
    assert asked_of(memory, "b") == []
    assert asked_of(memory, "a") == ["a"]
    assert asked_of(memory, "b", "c") == ["c"]


def test_forgetting_empties_both_kinds_of_memory():
    memory, worked = Memory(8), []
    note = remembered(8)(worked.append)
    for word in "aa":
        asked_of(memory, word)
        note(word)
    forget()
    note("a")
    assert worked == ["a", "a"]
    assert asked_of(memory, "a") == ["a"]


def test_a_digest_tells_shapes_and_details_apart():
    pixels = np.zeros((2, 6), np.uint8)
    assert digest(pixels) == digest(pixels.copy())
    assert len({digest(pixels), digest(pixels.T), digest(pixels, 1), digest(pixels, 2), digest(pixels + 1)}) == 5
