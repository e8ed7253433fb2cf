import torch
from torch import nn


def convolution(inputs: int, outputs: int, stride: int | tuple[int, int] = 1) -> list[nn.Module]:
    layer = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return [layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def has_bfloat16() -> bool:
    return bool(torch.cpu._is_avx512_bf16_supported())
