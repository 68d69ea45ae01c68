import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion_server.core import limits
from companion_server.core.errors import InputError, LimitError
from companion_server.rendering import renderer

SLOW = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="9999999"/></filter><circle r="9" filter="url(#f)"/>'


def svg(body, side=16):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>'


def red_drawn(level):
    (image,) = renderer.render([svg(f'<circle r="9" fill="rgb({level},0,0)"/>')], "dot.svg")
    return image.getpixel((0, 0))[0]


@pytest.fixture
def fresh_workers():
    renderer.stop_idle_workers()
    yield
    renderer.stop_idle_workers()


def test_threads_each_get_their_own_picture():
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(red_drawn, range(60))) == list(range(60))


def test_documents_that_workers_share_come_back_in_order():
    documents = [svg(f'<circle r="9" fill="rgb({level},0,0)"/>') for level in range(7)]
    assert [image.getpixel((0, 0))[0] for image in renderer.render(documents, "dots")] == list(range(7))


def test_a_daemonic_process_can_render():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        code = "from companion_server.readers.icon import read_icon; assert read_icon(data, 'dot').min() == 0"
        pool.apply(exec, (code, {"data": svg('<circle r="9"/>').encode()}))


def test_a_hung_render_is_ended_and_stalls_no_other(monkeypatch):
    assert red_drawn(1) == 1
    monkeypatch.setattr(limits, "RENDER_TIMEOUT_S", 2.0)
    with ThreadPoolExecutor(1) as threads:
        slow = threads.submit(list, renderer.render([svg(SLOW)], "slow.svg"))
        assert red_drawn(2) == 2
        assert not slow.done()
        with pytest.raises(LimitError, match=r"slow\.svg took over 2 seconds"):
            slow.result()
    assert red_drawn(3) == 3


def test_a_render_that_runs_out_of_memory_harms_no_later_one():
    with pytest.raises(InputError, match=r"could not draw vast\.svg"):
        list(renderer.render([svg("", side=100_000)], "vast.svg"))
    assert red_drawn(4) == 4


def test_a_worker_that_died_while_idle_is_replaced(fresh_workers):
    renderer.warm_up()
    assert renderer._idle.queue
    for worker in renderer._idle.queue:
        worker.process.kill()
        worker.process.wait()
    assert red_drawn(5) == 5


def test_text_is_drawn_on_a_machine_with_no_fonts(fresh_workers, tmp_path, monkeypatch):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    (image,) = renderer.render([svg('<text y="14" font-family="Inter">H</text>')], "text.svg")
    assert image.getbbox()
