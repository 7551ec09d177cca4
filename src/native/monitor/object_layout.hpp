// Where each version of CPython keeps what a scan of its objects reads, beyond what its `PythonLayout` has.
#pragma once

#include <array>
#include <cstdint>

namespace mc::native {

struct ObjectLayout {
    unsigned cached_keys;  // Of a class. Its qualified name is the word before.
    unsigned tuple_items;
    unsigned function_code;
    unsigned function_defaults;  // Then those of its keywords, and its closure.
    unsigned code_stack_size;
    unsigned generator_name;
    unsigned generator_frame;  // A pointer before 3.11. Since then it is the frame itself, 5 bytes after its state.
    unsigned frame_globals;
    unsigned frame_names;        // Of a module's or a class's body.
    unsigned frame_variables;    // Its stack of values follows them.
    unsigned thread_frames_end;  // Since 3.11, the top of the stack on which its frames are made.
};

// In the order of `kPythonLayouts`.
inline constexpr auto kObjectLayouts = std::to_array<ObjectLayout>({
    {864, 24, 16, 32, 32, 56, 16, 48, 56, 360, 0},
    {872, 24, 48, 56, 32, 48, 16, 48, 56, 352, 0},
    {872, 24, 48, 56, 68, 40, 80, 8, 24, 72, 304},
    {880, 24, 48, 56, 64, 32, 72, 24, 40, 72, 240},
    {880, 24, 48, 56, 64, 32, 72, 24, 40, 72, 240},
    {880, 32, 48, 56, 64, 32, 72, 24, 40, 80, 240},
});

// Those that are the same in every version.
namespace object_offset {

inline constexpr unsigned kHeaderBytes = 16;
inline constexpr unsigned kSize = 16;  // Of a list, a tuple, a deque, a dict or a string.

inline constexpr unsigned kTypeItemSize = 40;
inline constexpr unsigned kTypeFlags = 168;
inline constexpr unsigned kTypeWeakListOffset = 208;
inline constexpr unsigned kTypeMembers = 240;
inline constexpr unsigned kTypeBase = 256;
inline constexpr unsigned kTypeDict = 264;
inline constexpr unsigned kTypeDictOffset = 288;

inline constexpr unsigned kListItems = 24;
inline constexpr unsigned kDictKeys = 32;
inline constexpr unsigned kDictValues = 40;
inline constexpr unsigned kSetMask = 32;
inline constexpr unsigned kSetTable = 40;
inline constexpr unsigned kDequeFirstBlock = 24;
inline constexpr unsigned kDequeFirstIndex = 40;
inline constexpr unsigned kByteArrayBuffer = 32;
inline constexpr unsigned kArrayBuffer = 24;
inline constexpr unsigned kModuleDict = 16;
inline constexpr unsigned kCellContent = 16;
inline constexpr unsigned kWeakCallback = 24;
inline constexpr unsigned kCacheLinkKey = 40;
inline constexpr unsigned kCacheLinkResult = 48;

inline constexpr unsigned kNumpyData = 16;
inline constexpr unsigned kNumpyDimensions = 32;
inline constexpr unsigned kNumpyBase = 48;
inline constexpr unsigned kNumpyDataType = 56;
inline constexpr unsigned kNumpyFlags = 64;
inline constexpr unsigned kNumpyBufferInfo = 80;
inline constexpr unsigned kNumpyKind = 24;  // Of a data type.

inline constexpr unsigned kCodeVariableNames = 96;  // Since 3.11, with those of its cells and free variables.
inline constexpr unsigned kOldCodeLocalNames = 72;
inline constexpr unsigned kOldCodeFreeNames = 80;
inline constexpr unsigned kOldCodeCellNames = 88;
inline constexpr unsigned kFrameObjectCaller = 16;  // Since 3.11.
inline constexpr unsigned kFrameObjectFrame = 24;

}  // namespace object_offset

namespace type_flag {

inline constexpr std::uint64_t kInlineValues = 1 << 2;  // Since 3.13.
inline constexpr std::uint64_t kManagedWeakList = 1 << 3;
inline constexpr std::uint64_t kManagedDict = 1 << 4;
inline constexpr std::uint64_t kHeapType = 1 << 9;
inline constexpr std::uint64_t kCollected = 1 << 14;
inline constexpr std::uint64_t kMakesTypes = std::uint64_t{1} << 31;

}  // namespace type_flag

}  // namespace mc::native
