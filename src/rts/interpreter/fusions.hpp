// The runs of instructions that have a handler of their own.
//
// Note [Fusion]
// A fused handler replaces that of the run's first instruction and nothing else changes. It runs each instruction in
// turn for as long as they fall through, which saves the dispatches between them. The later ones keep their own
// handlers, so a jump or a return may land in the middle of a run. Any run is therefore correct, and this list only
// decides speed.
#pragma once

// clang-format off
#define MC_MOVES_THEN(ROW, last) ROW(Move1, last) ROW(Move2, last) ROW(Move3, last) ROW(Move4, last)

#define MC_FUSIONS(TWO, THREE, FOUR) \
    MC_MOVES_THEN(TWO, Jump) \
    MC_MOVES_THEN(TWO, Loop) \
    MC_MOVES_THEN(TWO, Call) \
    MC_MOVES_THEN(TWO, TailCall) \
    MC_MOVES_THEN(TWO, Apply) \
    MC_MOVES_THEN(TWO, TailApply) \
    TWO(Reserve, Allocate1) TWO(Reserve, Allocate2) TWO(Reserve, Allocate3) TWO(Reserve, Allocate4) \
    TWO(Reserve, Suspend1) TWO(Reserve, Suspend2) TWO(Reserve, Suspend3) TWO(Reserve, Suspend4) \
    TWO(Allocate2, Return) \
    THREE(Reserve, Allocate1, Return) THREE(Reserve, Allocate2, Return) \
    TWO(Evaluate, JumpUnlessTag) TWO(Evaluate, SwitchSmall) \
    TWO(Evaluate, Unpack1) TWO(Evaluate, Unpack2) \
    TWO(JumpUnlessTag, Unpack2) THREE(Evaluate, JumpUnlessTag, Unpack2) \
    TWO(SetResult, Return)
// clang-format on
