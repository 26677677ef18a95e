"""numba pipelines that suit game kernels: small, deeply nested functions with short loops.

They lean on numba's internals, so `compiler` uses them only if `fits_this_numba`.
"""

from inspect import signature as parameters_of
from typing import Any, cast

from llvmlite import binding as llvm
from numba import types
from numba.core import config, ir
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler import Compiler, CompileResult, Flags
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.registry import cpu_target
from numba.core.typed_passes import NopythonRewrites


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):
    """Drop the test for a negative index. Kernels never count from the end of an array."""

    _name = "sfsim_unsigned_indices"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for node, signature in list(state.calltypes.items()):
            is_indexing = isinstance(node, ir.SetItem) or getattr(node, "op", "") == "getitem"
            if is_indexing and signature and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[node]
                state.calltypes[node] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in cast(Any, index)])
    return types.uintp if isinstance(index, types.Integer) else index


class _WrappingLibrary(JITCodeLibrary):
    """numba tells LLVM that signed sums never overflow. Kernels must not need that to be false,
    since plain numba has to play the same games, but here a slip cannot be miscompiled."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for block in function.blocks:
                for instruction in block.instructions:
                    instruction.flags = [flag for flag in instruction.flags if flag != "nsw"]
        super().add_ir_module(module)


class _LinkOnlyLibrary(_WrappingLibrary):
    """numba would optimise a function and make its machine code again for each of its callers."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        passes, builder = self._codegen._function_pass_manager(opt=1)
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _ShortLoopsLibrary(_WrappingLibrary):
    """Loops here run a handful of times, so unrolling them only adds branches."""

    def _optimize_final_module(self) -> None:
        # Linked kernels are private to their entry point, which frees LLVM to inline them.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal
        # Bounds checks are for tests, and optimising them hard would take minutes.
        level = 1 if cast(Any, config).BOUNDSCHECK else 3
        options = llvm.create_pipeline_tuning_options(speed_level=level)
        options.loop_unrolling = options.loop_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _KernelCompiler(Compiler):
    def define_pipelines(self) -> Any:
        pipelines = super().define_pipelines()
        for pipeline in pipelines:
            pipeline.add_pass_after(_UnsignedIndices, NopythonRewrites)
            pipeline.finalize()
        return pipelines


class EntryCompiler(_KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _ShortLoopsLibrary(state.targetctx.codegen(), function.__qualname__)
        state.library.enable_object_caching()
        return super().compile_extra(function)


class InnerCompiler(_KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags.no_compile = True
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # Callers find the function by this key, which must be a built-in method of its own.
        key = object().__sizeof__
        state.targetctx.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


def fits_this_numba() -> bool:
    """Whether all that is overridden or used here is as it was: a rename would go unseen."""
    for ours in (
        _WrappingLibrary,
        _LinkOnlyLibrary,
        _ShortLoopsLibrary,
        _KernelCompiler,
        EntryCompiler,
    ):
        base = Compiler if issubclass(ours, Compiler) else JITCodeLibrary
        for name, method in vars(ours).items():
            if callable(method) and _arity(method) != _arity(getattr(base, name)):
                return False
    context = cpu_target.target_context
    used = {
        JITCPUCodegen: ("_function_pass_manager",),
        context: ("insert_user_function",),
        context.codegen(): ("_data_layout", "_tm"),
        context.codegen().create_library("probe"): ("_codegen", "_final_module", "_finalized"),
        Flags: ("no_compile",),
        CompileResult: ("entry_point", "fndesc", "library"),
        cpu_target.options: ("_nrt", "no_cfunc_wrapper", "forceinline"),
    }
    return all(hasattr(owner, name) for owner, names in used.items() for name in names)


def _arity(method: Any) -> int:
    return len(parameters_of(method).parameters)
