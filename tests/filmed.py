from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    """A simulated run out of bounds, as files. Its imports are slow, so only the tests that use it pay for them."""
    from simulator.camera import SimulatedCamera
    from simulator.clip import save_clip
    from simulator.looks import demo_look
    from simulator.plays import script

    folder, look = tmp_path_factory.mktemp("filmed"), demo_look()
    camera, play = SimulatedCamera(look), script(1, "out_of_bounds", look.field, look.base, look.margin_mm)
    save_clip(folder, camera, play)
    files = {name.partition(".")[0]: folder / name for name in ("clip.mjpeg", "rig.json", "empty.jpg")}
    return SimpleNamespace(**files, said=folder / "play.json", camera=camera, play=play)
