"""grs-rl's command line on a pretend accelerator, whose tensors hold CPU values.

As on a GPU, mixing devices is an error. It takes a JSON list of commands, and after each one counts
the reads by the host, which would make a GPU wait. A backend cannot be unregistered, so this needs
a process of its own.
"""

import sys
from functools import partial

import torch
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

aten = torch.ops.aten
DEVICE = "pretend:0"
COPIES = (aten._to_copy, aten.copy_, aten._copy_from)
INDEXINGS = (aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_)
SHAPED_BY_VALUES = (aten._local_scalar_dense, aten.nonzero, aten.masked_select)
reads = 0


class OnDevice(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        layout = {"strides": held.stride(), "storage_offset": held.storage_offset()}
        with torch.inference_mode(held.is_inference()):
            made = cls._make_wrapper_subclass(
                cls, held.shape, dtype=held.dtype, device=DEVICE, **layout
            )
        made.held = held
        return made

    def tolist(self):
        return self.cpu().tolist()

    @classmethod
    def __torch_dispatch__(cls, operator, types, args=(), kwargs=None):
        return dispatch(operator, *args, **(kwargs or {}))


def dispatch(operator, *args, **kwargs):
    global reads
    kind = operator.overloadpacket
    if kind in (aten.to, aten.item):  # In inference mode, these arrive whole.
        return operator.decompose(*args, **kwargs)
    checked = [args[0], args[2:]] if kind in INDEXINGS else [args, kwargs]
    on_host = [t for t in tree_leaves(checked) if type(t) is torch.Tensor and t.dim()]
    if on_host and kind not in COPIES:
        raise RuntimeError(f"{operator} got tensors on two devices")
    to_host = torch.device(kwargs.get("device") or DEVICE).type == "cpu"
    reads += to_host or kind in SHAPED_BY_VALUES
    given = {id(t.held): t for t in tree_leaves((args, kwargs)) if isinstance(t, OnDevice)}
    args, kwargs = tree_map_only(OnDevice, lambda tensor: tensor.held, (args, kwargs))
    if kind is aten._copy_from:
        operator, args = aten.copy_, args[1::-1]
    result = operator(*args, **kwargs | ({"device": "cpu"} if "device" in kwargs else {}))
    if to_host or (kind is aten.copy_ and id(result) not in given):
        return result
    return tree_map_only(
        torch.Tensor, lambda t: given[id(t)] if id(t) in given else OnDevice(t), result
    )


def unfused(make):
    return lambda *args, **options: make(*args, **options | {"fused": False, "foreach": False})


if __name__ == "__main__":
    _setup_privateuseone_for_python_backend("pretend")
    torch.pretend.get_amp_supported_dtype = lambda: [torch.float16]
    torch.__future__.set_overwrite_module_params_on_conversion(True)
    factories = torch.library.Library("aten", "IMPL")
    for made in (aten.empty.memory_format, aten.empty_strided.default):
        factories.impl(made, partial(dispatch, made), "PrivateUse1")
    factories.impl(
        aten._copy_from.default, partial(dispatch, aten._copy_from.default), "PrivateUse1"
    )

    import json

    from grs_rl import cluster
    from grs_rl.cli import main

    cluster.choose_device = lambda name: torch.device(DEVICE)
    torch.optim.AdamW.__init__ = unfused(torch.optim.AdamW.__init__)
    for command in json.load(sys.stdin):
        reads = 0
        if main(command):
            sys.exit(f"failed: {command}")
        print("reads", reads)
