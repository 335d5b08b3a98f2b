"""The two networks. Both are shown what `vision.tracking.crops.compared` makes."""

from torch import Tensor, nn

from vision.tracking.kinds import Kind


def _layers(*plan: tuple[int, int]) -> nn.Sequential:
    """Convolutions, each given as its channels and its stride."""
    layers: list[nn.Module] = []
    inputs = 8
    for outputs, stride in plan:
        layers += [nn.Conv2d(inputs, outputs, 3 if layers else 4, stride, 1, bias=False), *_rectified(outputs)]
        inputs = outputs
    return nn.Sequential(*layers)


def _rectified(channels: int) -> list[nn.Module]:
    return [nn.BatchNorm2d(channels), nn.ReLU(True)]


def _centred(pixels: Tensor) -> Tensor:
    return ((pixels.float() - 128) / 64).permute(0, 3, 1, 2)


class Locator(nn.Module):
    """From a crop around where a piece should be: where it is, how sure that is, its front, kind and outline."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = _layers((32, 2), (48, 2), (48, 1), (96, 2), (96, 1), (128, 2))
        self.head = nn.Sequential(nn.Conv2d(128, 256, 3, bias=False), *_rectified(256), nn.Flatten())
        self.out = nn.Linear(256, 3 + 2 + 1 + len(Kind) + 4)

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        out = self.out(self.head(self.layers(_centred(pixels))))
        miss, log_error, forward, kind, outline = out.split([3, 2, 1, len(Kind), 4], dim=1)
        return miss, log_error, forward, kind, outline


class Finder(nn.Module):
    """For each cell of four pixels square: what lies there, the way to its centre, and its doubled heading."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = _layers((32, 2), (48, 2), (64, 1), (64, 1), (64, 1))
        self.out = nn.Conv2d(64, len(Kind) + 4, 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        kind, offset, axis = self.out(self.layers(_centred(pixels))).split([len(Kind), 2, 2], dim=1)
        return kind, offset, axis
