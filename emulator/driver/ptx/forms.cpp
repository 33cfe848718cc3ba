#include "driver/ptx/forms.hpp"

#include <array>

namespace cuweld::driver::ptx {
namespace {

constexpr auto vocabularies = std::to_array<Vocabulary>({
    {"BITS", "b16|b32|b64"},
    {"SIGNED", "s16|s32|s64"},
    {"INT", "SIGNED|u16|u32|u64"},
    {"INT32", "s32|u32"},
    {"LONG", "INT32|s64|u64"},
    {"ANY_INT", "INT|s8|u8"},
    {"REAL", "f32|f64"},
    {"HALF", "f16|f16x2"},
    {"BFLOAT", "bf16|bf16x2"},
    {"FLOAT", "REAL|HALF|BFLOAT"},
    {"ANY", "BITS|INT|REAL"},
    {"SHORT", "b8|s8|u8|b16|s16|u16|b32|INT32|f32"},
    {"STORED", "ANY|b128"},
    {"ROUND", "rn|rz|rm|rp"},
    {"ROUND_TO_INT", "rni|rzi|rmi|rpi"},
    {"COMPARE", "eq|ne|lt|le|gt|ge"},
    {"COMPARE_INT", "COMPARE|lo|ls|hi|hs"},
    {"COMPARE_REAL", "COMPARE|equ|neu|ltu|leu|gtu|geu|num|nan"},
    {"LOGIC", "and|or|xor"},
    {"SPACE", "global|shared|local|const|param"},
    {"SCOPE", "cta|gpu|sys"},
    {"ORDER", "relaxed|acquire|release|acq_rel"},
    {"LOAD", "volatile|relaxed|acquire|cg|cv"},
    {"STORE", "volatile|relaxed|release|cg|wt"},
    {"ATOMIC", "LOGIC|add|inc|dec|min|max|exch"},
    {"VIDEO", "vadd|vsub|vabsdiff|vmin|vmax"},
    {"VECTOR", "v2|v4"},
    {"EVICTION",
     "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|"
     "L1::no_allocate"},
    {"PRIORITY", "L2::evict_normal|L2::evict_unchanged|L2::evict_first|L2::evict_last"},
    {"PREFETCH", "L2::64B|L2::128B|L2::256B"},
    {"CACHE", "ca|cs|lu|wb|EVICTION|PREFETCH|L2::cache_hint"},
});

constexpr auto forms = std::to_array<Form>({
    // cuweld/ptx/integers.h
    {"add|sub.[sat].INT", "daa", "add"},
    {"mul.lo|hi|wide.INT", "daa", "multiply"},
    {"mad.lo|hi|wide.[sat].INT", "daaa", "multiply_add"},
    {"mul24.lo|hi.INT32", "daa", "multiply_24"},
    {"mad24.lo|hi.[sat].INT32", "daaa", "multiply_add_24"},
    {"add|addc|sub|subc.[cc].LONG", "daa", "add_with_carry"},
    {"mad|madc.lo|hi.[cc].LONG", "daaa", "multiply_add_with_carry"},
    {"div|rem.INT", "daa", "divide"},
    {"abs|neg.SIGNED", "da", "change_sign"},
    {"min|max.INT", "daa", "extreme"},
    {"sad.INT", "daaa", "add_difference"},
    {"dp4a.INT32.INT32", "daaa", "dot_product_4"},
    {"dp2a.lo|hi.INT32.INT32", "daaa", "dot_product_2"},

    // cuweld/ptx/bits.h
    {"and|or|xor.BITS|pred", "daa", "logic"},
    {"not.BITS", "da", "invert"},
    {"~not|cnot.BITS|pred", "da", "is_zero"},
    {"lop3.b32", "daaaa", "logic_by_table"},
    {"shl.BITS", "daa", "shift_left"},
    {"shr.BITS|INT", "daa", "shift_right"},
    {"shf.l|r.clamp|wrap.b32", "daaa", "funnel_shift"},
    {"prmt.b32.[f4e|b4e|rc8|ecl|ecr|rc16]", "daaa", "permute"},
    {"bfe.LONG", "daaa", "extract_field"},
    {"bfi.b32|b64", "daaaa", "insert_field"},
    {"bfind.[shiftamt].LONG", "da", "find_highest_bit"},
    {"brev.b32|b64", "da", "reverse_bits"},
    {"popc.b32|b64", "da", "count_ones"},
    {"clz.b32|b64", "da", "count_leading_zeros"},
    {"bmsk.clamp|wrap.b32", "daa", "make_mask"},
    {"fns.b32", "daaa", "find_nth_one"},
    {"szext.clamp|wrap.INT32", "daa", "extend"},
    {"mov.~VECTOR.ANY|pred|b128", "DA", "move"},

    // cuweld/ptx/video.h
    // For some forms a GPU does not do what PTX's manual says, so they are left out: merging into a
    // part of a word, a shift with .sat, and .min or .max after a result that may overflow.
    {"VIDEO.INT32.INT32.INT32.[sat].[add]", "dvv", "video"},
    {"VIDEO.INT32.INT32.INT32.[sat].[add]", "dvva", "video"},
    {"vmin|vmax.s32.s32.s32.[sat].min|max", "dvva", "video"},
    {"vmin|vmax.u32.u32.u32.[sat].min|max", "dvva", "video"},
    {"vshl|vshr.INT32.INT32.u32.clamp|wrap.[add]", "dvv", "video_shift"},
    {"vshl|vshr.INT32.INT32.u32.clamp|wrap.[add]", "dvva", "video_shift"},
    {"vset.INT32.INT32.COMPARE.[add]", "dvv", "video_test"},
    {"vset.INT32.INT32.COMPARE.[add]", "dvva", "video_test"},
    {"vadd2|vsub2|vabsdiff2|vmin2|vmax2|vavrg2.INT32.INT32.INT32.[sat|add]", "evva",
     "video_on_halves"},
    {"vadd4|vsub4|vabsdiff4|vmin4|vmax4|vavrg4.INT32.INT32.INT32.[sat|add]", "evva",
     "video_on_bytes"},
    {"vset2|vset4.INT32.INT32.COMPARE.[add]", "evva", "video_test_parts"},

    // cuweld/ptx/reals.h
    {"add|sub|mul.[ROUND].[ftz].[sat].REAL|HALF", "daa", "real_arithmetic"},
    {"~fma|mad.ROUND.[ftz].[sat|relu].FLOAT", "daaa", "fused_multiply_add"},
    {"div.ROUND|approx|full.[ftz].REAL", "daa", "real_divide"},
    {"rcp|sqrt.ROUND.[ftz].REAL", "da", "rounded_function"},
    {"rcp|sqrt|rsqrt|sin|cos|lg2|ex2|tanh.approx.[ftz].REAL|HALF", "da", "approximate"},
    {"abs|neg.[ftz].FLOAT", "da", "real_change_sign"},
    {"min|max.[ftz].[NaN].FLOAT", "daa", "real_extreme"},
    {"copysign.REAL", "daa", "copy_sign"},
    {"testp.finite|infinite|number|notanumber|normal|subnormal.REAL", "da", "test_class"},

    // cuweld/ptx/comparisons.h
    {"setp.COMPARE_INT|COMPARE_REAL.[ftz].ANY|HALF", "paa", "set_predicates"},
    {"setp.COMPARE_INT|COMPARE_REAL.LOGIC.[ftz].ANY|HALF", "paaa", "set_predicates"},
    {"set.COMPARE_INT|COMPARE_REAL.[ftz].INT32|s16|u16|f32|HALF.ANY|HALF", "daa", "set"},
    {"set.COMPARE_INT|COMPARE_REAL.LOGIC.[ftz].INT32|s16|u16|f32|HALF.ANY|HALF", "daaa", "set"},
    {"selp.ANY", "daaa", "select"},
    {"slct.[ftz].ANY.s32|f32", "daaa", "select_by_sign"},

    // cuweld/ptx/conversions.h
    {"cvt.[ROUND|ROUND_TO_INT].[ftz].[sat].[relu].[satfinite].ANY_INT|REAL|f16|bf16."
     "ANY_INT|REAL|f16|bf16",
     "da", "convert"},
    {"cvt.rn|rz.[relu].[satfinite].f16x2|bf16x2.f32", "daa", "convert_pair"},
    {"cvt.rna.[satfinite].tf32.f32", "da", "convert_to_tf32"},
    {"cvt.pack.sat.u16|s16.s32", "daa", "saturate_and_pack"},
    {"cvt.pack.sat.u8|s8|u4|s4|u2|s2.s32.~b32", "daaa", "saturate_and_pack"},

    // cuweld/ptx/memory.h
    {"ld.[LOAD].~weak|mmio.~SCOPE.[SPACE].~nc.~CACHE.~CACHE.~CACHE.~VECTOR.SHORT", "Dm", "load"},
    {"ld.[LOAD].~weak|mmio.~SCOPE.[SPACE].~nc.~CACHE.~CACHE.~CACHE.~v2.STORED", "Dm", "load"},
    {"ldu.[global].~VECTOR.SHORT", "Dm", "load_uniform"},
    {"ldu.[global].~v2.STORED", "Dm", "load_uniform"},
    {"st.[STORE].~weak|mmio.~SCOPE.[global|shared|local].~CACHE.~CACHE.~VECTOR.SHORT", "mA",
     "store"},
    {"st.[STORE].~weak|mmio.~SCOPE.[global|shared|local].~CACHE.~CACHE.~v2.STORED", "mA", "store"},
    {"atom.[ORDER].~SCOPE.[global|shared].ATOMIC.~L2::cache_hint.b32|b64|LONG", "dma", "atomic"},
    {"red.[ORDER].~SCOPE.[global|shared].ATOMIC.~L2::cache_hint.b32|b64|LONG", "ma", "atomic"},
    {"atom.[ORDER].~SCOPE.[global|shared].add.~noftz.~L2::cache_hint.REAL|HALF", "dma",
     "atomic_add_real"},
    {"red.[ORDER].~SCOPE.[global|shared].add.~noftz.~L2::cache_hint.REAL|HALF", "ma",
     "atomic_add_real"},
    {"atom.[ORDER].~SCOPE.[global|shared].cas.BITS", "dmaa", "compare_and_swap"},
    {"membar.cta|gl|sys", "", "fence"},
    {"fence.~sc|acq_rel|acquire|release.SCOPE", "", "fence"},
    {"cvta.to.SPACE.u32|u64", "da", "from_generic"},
    {"cvta.SPACE.u32|u64", "da", "to_generic"},
    {"isspacep.SPACE", "da", "is_in_space"},
    {"prefetch.~global|local.~L1|L2|PRIORITY", "m", "cache_hint"},
    {"prefetchu.L1", "m", "cache_hint"},
    {"applypriority.~global.L2::evict_normal", "mx", "cache_hint"},
    {"discard.~global.L2", "mx", "cache_hint"},
    {"createpolicy.fractional.~PRIORITY.~PRIORITY.~b64", "dx", "cache_policy"},
    {"createpolicy.range.~global.~PRIORITY.~PRIORITY.~b64", "dmax", "cache_policy"},
    {"createpolicy.cvt.L2.~b64", "dx", "cache_policy"},

    // cuweld/ptx/threads.h
    {"shfl.sync.up|down|bfly|idx.b32", "paaaa", "shuffle"},
    {"vote.sync.all|any|uni.pred", "daa", "vote"},
    {"vote.sync.ballot.b32", "daa", "ballot"},
    {"match.any.sync.b32|b64", "daa", "match_any"},
    {"match.all.sync.b32|b64", "paa", "match_all"},
    {"redux.sync.add|min|max|LOGIC.INT32|b32", "daa", "reduce"},
    {"activemask.b32", "d", "active_lanes"},
    {"bar.warp.sync", "a", "sync_warp"},
    {"nanosleep.u32", "a", "sleep"},
    {"exit", "", "exit_thread"},
    {"~trap|brkpt", "", "trap"},

    // cuweld/ptx/barriers.h
    {"~bar|barrier.~cta.sync.~aligned", "a", "sync_barrier"},
    {"~bar|barrier.~cta.sync.~aligned", "aa", "sync_barrier"},
    {"~bar|barrier.~cta.arrive.~aligned", "aa", "arrive_at"},
    {"~bar|barrier.~cta.red.popc|and|or.~aligned.u32|pred", "daa", "reduce_at_barrier"},
    {"~bar|barrier.~cta.red.popc|and|or.~aligned.u32|pred", "daaa", "reduce_at_barrier"},
    {"mbarrier.init.[shared].~b64", "ma", "start_barrier"},
    {"mbarrier.inval.~shared.~b64", "m", "end_barrier"},
    {"mbarrier.arrive|arrive_drop.~release.~cta.[shared].~b64", "dm", "arrive"},
    {"mbarrier.arrive|arrive_drop.noComplete.~release.~cta.[shared].~b64", "dma", "arrive"},
    {"mbarrier.test_wait.[parity].~acquire.~cta.[shared].~b64", "dma", "test_barrier"},
    {"mbarrier.pending_count.~b64", "da", "pending_count"},
    {"cp.async.~ca|cg.shared.global.~L2::cache_hint.~PREFETCH", "mma", "copy_to_shared"},
    {"cp.async.~ca|cg.shared.global.~L2::cache_hint.~PREFETCH", "mmaq", "copy_or_clear_shared"},
    {"cp.async.~ca|cg.shared.global.~L2::cache_hint.~PREFETCH", "mmaa", "copy_to_shared"},
    {"cp.async.commit_group", "", "commit_copies"},
    {"cp.async.wait_group", "a", "wait_for_copies"},
    {"cp.async.wait_all", "", "wait_for_all_copies"},
    {"cp.async.mbarrier.arrive.[noinc].[shared].~b64", "m", "arrive_after_copies"},

    // cuweld/ptx/matrices.h
    {"ldmatrix.sync.aligned.m8n8.~x1|x2|x4.[trans].[shared].~b16", "Dm", "load_matrix"},
    {"movmatrix.sync.aligned.m8n8.trans.~b16", "da", "transpose_matrix"},
    {"mma.sync.aligned.~m16n8k4|m16n8k8|m16n8k16.row.col.[satfinite].f16|f32.f16|bf16|tf32."
     "f16|bf16|tf32.f16|f32",
     "DAAA", "multiply_matrices"},
    {"mma.sync.aligned.m8n8k4.row.col.[satfinite].~rn.f64.f64.f64.f64", "DAAA",
     "multiply_matrices"},
    {"mma.sync.aligned.~m8n8k16|m8n8k32|m16n8k16|m16n8k32|m16n8k64.row.col.[satfinite].s32."
     "s8|u8|s4|u4.s8|u8|s4|u4.s32",
     "DAAA", "multiply_matrices"},
});

}  // namespace

std::span<const Form> all_forms() { return forms; }
std::span<const Vocabulary> all_vocabularies() { return vocabularies; }

}  // namespace cuweld::driver::ptx
