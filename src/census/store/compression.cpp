#include "census/store/compression.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>

namespace mc::census {
namespace {

// Far more than the limits of a profile let a section reach.
constexpr std::size_t kMaxFrameContentBytes = std::size_t{1} << 30;

}  // namespace

std::string compress_frame(std::string_view content, Effort effort) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, static_cast<int>(effort));
    // Piece by piece, since room for the worst case would be several times what a profile needs.
    std::string frame;
    std::string piece(std::min(ZSTD_compressBound(content.size()), ZSTD_CStreamOutSize()), '\0');
    ZSTD_inBuffer input{content.data(), content.size(), 0};
    for (std::size_t left = 1; left > 0;) {
        ZSTD_outBuffer output{piece.data(), piece.size(), 0};
        left = ZSTD_compressStream2(context.get(), &output, &input, ZSTD_e_end);
        if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
        frame.append(piece, 0, output.pos);
    }
    return frame;
}

// Block by block, since the size that a damaged header states must not decide how much is allocated.
Result<std::string> take_frame(std::string_view& frames) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    std::string content;
    std::string block(ZSTD_DStreamOutSize(), '\0');
    ZSTD_inBuffer input{frames.data(), frames.size(), 0};
    while (content.size() <= kMaxFrameContentBytes) {
        ZSTD_outBuffer output{block.data(), block.size(), 0};
        const std::size_t remaining = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(remaining) != 0) return Problem{ZSTD_getErrorName(remaining)};
        content.append(block, 0, output.pos);
        if (remaining == 0) {
            frames.remove_prefix(input.pos);
            return content;
        }
        if (input.pos == input.size && output.pos < output.size) return Problem{"it is cut short"};
    }
    return Problem{"a section is larger than 1 GiB"};
}

}  // namespace mc::census
