#include "analysis/formats/compression.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/support/error.h"
#include "analysis/support/large_buffer.h"
#include "analysis/support/limits.h"

namespace stackproof {
namespace {

// A file can be made to decompress to itself.
constexpr int kMaxLayers = 8;

struct Step {
  size_t read = 0;
  size_t written = 0;
  bool frame_ended = false;
};

// Takes the next piece of the output and how much input is used up, and says whether it wants more.
using Sink = std::function<bool(std::string_view, size_t)>;

// Calls `step(in, out)` until the input is used up. Frames may follow each other.
template <typename StepFunction>
void Drain(std::string_view input, const Sink& sink, const StepFunction& step) {
  std::vector<char> buffer(size_t{1} << 18);
  for (size_t offset = 0;;) {
    const Step done = WithContext(fmt::format("damaged data after offset {}", offset),
                                  [&] { return step(input.substr(offset), std::span(buffer)); });
    offset += done.read;
    if (!sink({buffer.data(), done.written}, offset)) return;
    if (done.frame_ended && offset == input.size()) return;
    if (done.read == 0 && done.written == 0) Fail("the data is cut short at offset {}", offset);
  }
}

void Gunzip(std::string_view input, const Sink& sink) {
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  Drain(input, sink, [&](std::string_view in, std::span<char> out) {
    in = in.substr(0, std::numeric_limits<uInt>::max());
    stream.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream.avail_in = static_cast<uInt>(in.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      Fail("{}", stream.msg != nullptr ? stream.msg : zError(status));
    }
    const Step step = {in.size() - stream.avail_in, out.size() - stream.avail_out,
                       status == Z_STREAM_END};
    if (step.frame_ended) inflateReset(&stream);
    return step;
  });
}

void Unzstd(std::string_view input, const Sink& sink) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  Drain(input, sink, [&](std::string_view in, std::span<char> out) {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context.get(), &to, &from);
    if (ZSTD_isError(status) != 0) Fail("{}", ZSTD_getErrorName(status));
    return Step{from.pos, to.pos, status == 0};
  });
}

void Unlz4(std::string_view input, const Sink& sink) {
  LZ4F_dctx* context = nullptr;
  if (LZ4F_createDecompressionContext(&context, LZ4F_VERSION) != 0) throw std::bad_alloc();
  const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> closer(
      context, LZ4F_freeDecompressionContext);
  Drain(input, sink, [&](std::string_view in, std::span<char> out) {
    size_t read = in.size();
    size_t written = out.size();
    const size_t status = LZ4F_decompress(context, out.data(), &written, in.data(), &read, nullptr);
    if (LZ4F_isError(status) != 0) Fail("{}", LZ4F_getErrorName(status));
    return Step{read, written, status == 0};
  });
}

struct Codec {
  std::string_view name;
  std::string_view magic;
  void (*decode)(std::string_view, const Sink&);
};

constexpr auto kCodecs = std::to_array<Codec>({
    {"gzip", "\x1f\x8b", Gunzip},
    {"zstd", "\x28\xb5\x2f\xfd", Unzstd},
    {"zstd", "\x50\x2a\x4d\x18", Unzstd},  // A skippable frame, which pzstd writes first.
    {"lz4", "\x04\x22\x4d\x18", Unlz4},
});

const Codec* CodecOf(std::string_view bytes) {
  const auto* codec = std::ranges::find_if(
      kCodecs, [&](const Codec& candidate) { return bytes.starts_with(candidate.magic); });
  return codec == kCodecs.end() ? nullptr : codec;
}

// Real profiles shrink by ten or so.
uint64_t PlausibleSize(size_t compressed) {
  return std::min<uint64_t>(50 * compressed + (size_t{1} << 24),
                            ValueOf(Limit::kDecompressedBytes));
}

// Nearly every gzip file is one member, which ends with its size. libdeflate takes a third of
// zlib's time for that, but can neither stream nor say where a file is damaged.
std::optional<std::string> GunzipAtOnce(std::string_view input) {
  if (input.size() < sizeof(uint32_t)) return std::nullopt;
  const size_t size = boost::endian::load_little_u32(
      reinterpret_cast<const unsigned char*>(&input[input.size() - sizeof(uint32_t)]));
  if (size > PlausibleSize(input.size())) return std::nullopt;
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  std::string output;
  ReserveToFill(output, size);
  output.resize(size);
  size_t used = 0;
  const libdeflate_result result = libdeflate_gzip_decompress_ex(
      inflater.get(), input.data(), input.size(), output.data(), size, &used, nullptr);
  if (result != LIBDEFLATE_SUCCESS || used != input.size()) return std::nullopt;
  return output;
}

// What grows more than is plausible is first measured and not kept, so that a bomb is refused
// before it takes any memory.
std::string Expand(const Codec& codec, std::string_view input) {
  if (auto whole = codec.decode == Gunzip ? GunzipAtOnce(input) : std::nullopt)
    return std::move(*whole);
  std::string output;
  bool is_whole = true;
  codec.decode(input, [&](std::string_view piece, size_t used) {
    is_whole = output.size() + piece.size() <= PlausibleSize(used);
    if (is_whole) output += piece;
    return is_whole;
  });
  if (is_whole) return output;

  std::string().swap(output);
  size_t size = 0;
  codec.decode(input, [&](std::string_view piece, size_t /*used*/) {
    CheckLimit(Limit::kDecompressedBytes, size += piece.size(), "its decompressed size");
    return true;
  });
  ReserveToFill(output, size);
  codec.decode(input, [&](std::string_view piece, size_t /*used*/) {
    output += piece;
    return true;
  });
  return output;
}

}  // namespace

bool IsCompressed(std::string_view bytes) { return CodecOf(bytes) != nullptr; }

std::string DecompressStart(std::string start) {
  const Codec* codec = CodecOf(start);
  if (codec == nullptr) return start;
  std::string first;
  try {
    codec->decode(start, [&](std::string_view piece, size_t /*used*/) {
      first = piece;
      return first.empty();
    });
  } catch (const InputError&) {
    return "";
  }
  return first;
}

std::string Decompress(std::string bytes) {
  for (int layer = 0;; ++layer) {
    const Codec* codec = CodecOf(bytes);
    if (codec == nullptr) return bytes;
    if (layer == kMaxLayers) Fail("more than {} layers of compression", kMaxLayers);
    bytes = WithContext(codec->name, [&] { return Expand(*codec, bytes); });
  }
}

}  // namespace stackproof
