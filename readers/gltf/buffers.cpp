#include "readers/gltf/buffers.hpp"

#include "readers/gltf/meshopt.hpp"
#include "readers/io/data_url.hpp"

namespace sinew::detail::gltf {

Buffers::Buffers(json::Value root, const Container& container, const ReadOptions& options, Budget& budget)
    : buffers_(root, "buffers"),
      views_(root, "bufferViews"),
      binary_chunk_(container.binary),
      options_(options),
      budget_(budget),
      loaded_(buffers_.size()),
      located_(views_.size()) {
    // What is too much however large the files turn out to be is refused before any is read.
    Budget stated{options.limits, UINT64_MAX};
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        if (const auto [uri, length] = buffers_[index].pick("uri", "byteLength"); uri) {
            stated.claim_bytes(length.as<std::uint64_t>(), length);
        }
    }
}

View Buffers::view(json::Value reference) {
    const std::uint32_t index = views_.require(reference);
    if (!located_[index]) {
        const json::Value view = views_[index];
        const auto [stride, extensions] = view.pick("byteStride", "extensions");
        located_[index] = View{extensions ? contents_of(view) : slice(view), stride ? stride.as<std::uint16_t>() : 0U};
    }
    return *located_[index];
}

/// A compressed view's own range is in a fallback buffer, which seldom has any data.
std::span<const std::byte> Buffers::contents_of(json::Value view) {
    if (const json::Value compression = find_meshopt(view)) {
        if (std::optional<Bytes> decoded = decode_meshopt(compression, slice(compression), budget_)) {
            return keep(*std::move(decoded));
        }
        if (!has_data(buffers_.require(view["buffer"]))) {
            compression.fail(Code::unsupported,
                             "the stream is of the newer kind that this build can't decode; pack the file again with "
                             "EXT_meshopt_compression (gltfpack -cc)");
        }
    }
    return slice(view);
}

bool Buffers::has_data(std::uint32_t index) const { return buffers_[index]["uri"] || (index == 0 && binary_chunk_); }

/// The range that a view, or its compressed form, takes of a buffer.
std::span<const std::byte> Buffers::slice(json::Value source) {
    const auto [buffer, byte_offset, byte_length] = source.pick("buffer", "byteOffset", "byteLength");
    const std::uint32_t index = buffers_.require(buffer);
    if (!loaded_[index]) {
        loaded_[index] = load(index);
    }
    const std::span<const std::byte> bytes = *loaded_[index];
    const std::size_t offset = byte_offset ? byte_offset.as<std::size_t>() : 0;
    const auto length = byte_length.as<std::size_t>();
    if (offset > bytes.size() || length > bytes.size() - offset) {
        source.fail(Code::truncated, concat(length, " bytes at offset ", offset, " lie beyond the ", bytes.size(),
                                            " bytes of buffer ", index));
    }
    return bytes.subspan(offset, length);
}

std::span<const std::byte> Buffers::load(std::uint32_t index) {
    const auto [uri, byte_length] = buffers_[index].pick("uri", "byteLength");
    const auto length = byte_length.as<std::size_t>();
    std::span<const std::byte> bytes;
    if (uri) {
        Bytes& contents = owned_.emplace_back(read_uri(uri));
        if (contents.size() > length) {
            contents.resize(length);
            contents.shrink_to_fit();
        }
        bytes = contents;
    } else if (has_data(index)) {
        bytes = binary_chunk_->first(std::min(length, binary_chunk_->size()));
    } else {
        buffers_[index].fail(Code::malformed, "the buffer has no uri, and is not the BIN chunk of a GLB");
    }
    if (bytes.size() < length) {
        byte_length.warn(Code::truncated, concat("the buffer has only ", bytes.size(), " of its ", length, " bytes"));
    }
    return bytes;
}

Bytes Buffers::read_uri(json::Value uri) const {
    if (const auto text = uri.as<std::string_view>(); is_data_url(text)) {
        std::optional<Bytes> decoded = decode_data_url(text);
        if (!decoded) {
            uri.fail(Code::malformed, "the data URI does not decode");
        }
        return *std::move(decoded);
    }
    const std::string path = path_of_uri(uri);
    if (options_.files == nullptr) {
        uri.fail(Code::file_not_found, concat("the buffer is in ", quote(path), ", but ReadOptions::files is not set"));
    }
    Result<Bytes> contents = options_.files->read(path, options_.limits.max_file_bytes);
    if (!contents) {
        uri.fail(contents.error().code, concat("can't read ", quote(path), ": ", contents.error().cause));
    }
    budget_.claim_file(path, contents->size());  // Many buffers may name one large file.
    return *std::move(contents);
}

std::string path_of_uri(json::Value uri) {
    const auto text = uri.as<std::string_view>();
    std::string path = percent_decode(text);
    // Escapes that spell no UTF-8 were never meant as escapes, as in "100%accurate.png".
    return is_utf8(path) ? path : std::string{text};
}

}  // namespace sinew::detail::gltf
