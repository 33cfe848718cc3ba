// Each replacement is in libpng 1.2 too.

#include "diagnose/repairs/old_libpng.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "diagnose/reading/object_types.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct PngSuccessor {
  std::string_view name;
  std::string_view successor;
};

constexpr std::array png_names = std::to_array<PngSuccessor>({
    {"png_set_gray_1_2_4_to_8", "png_set_expand_gray_1_2_4_to_8"},
    {"int_p_NULL", "NULL"},
    {"png_bytep_NULL", "NULL"},
    {"png_bytepp_NULL", "NULL"},
    {"png_error_ptr_NULL", "NULL"},
    {"png_infopp_NULL", "NULL"},
    {"png_voidp_NULL", "NULL"},
});

constexpr std::array png_struct_fields = std::to_array<PngSuccessor>({
    {"jmpbuf", "png_jmpbuf"},
    {"io_ptr", "png_get_io_ptr"},
    {"error_ptr", "png_get_error_ptr"},
});

constexpr std::array png_info_fields = std::to_array<PngSuccessor>({
    {"width", "png_get_image_width"},
    {"height", "png_get_image_height"},
    {"bit_depth", "png_get_bit_depth"},
    {"color_type", "png_get_color_type"},
    {"channels", "png_get_channels"},
    {"rowbytes", "png_get_rowbytes"},
    {"interlace_type", "png_get_interlace_type"},
    {"row_pointers", "png_get_rows"},
});

/// The png_structp that was last declared, if it can be seen from here.
std::string_view png_struct_for(const Spot& use) {
  const Tokens& tokens = use.tokens();
  for (Index at = use.at; at > 0; --at) {
    if (tokens[at - 1] == "png_structp" && tokens.is_word(at)) {
      const auto is_in_scope = [&](const DeclaredName& one) {
        return one.name == at && use.at <= one.scope_end;
      };
      if (std::ranges::any_of(use.passage->declarations_of(tokens[at].text), is_in_scope)) {
        return tokens[at].text;
      }
    }
  }
  return {};
}

bool is_field_of(OldSources& sources, const Spot& field, const Words& types) {
  return field.tokens()[field.at - 1] == "->" &&
         match_object_type(sources, field, types) == TypeMatch::wanted;
}

/// `info->width` becomes `png_get_image_width(png, info)`, if `first_arguments` is "png, ".
Finding about_hidden_field(const Spot& field, std::string_view function,
                           std::string_view first_arguments, bool has_repair) {
  Finding finding = field.finding(fmt::format("libpng 1.5 hid the field {}", field.text()),
                                  fmt::format("call {}", function));
  finding.is_error = false;
  const Span object = field.passage->object_before(field.at - 1);
  if (has_repair && !field.passage->may_be_written({object.first, field.at + 1})) {
    const Tokens& tokens = field.tokens();
    finding.repair.edits = {
        field.moved_to(object.first).preceded_by(fmt::format("{}({}", function, first_arguments)),
        {&field.file(), text_through(tokens[field.at - 1], tokens[field.at]), ")"}};
  }
  return finding;
}

}  // namespace

void check_old_libpng(OldSources& sources, Findings& findings) {
  if (sources.tree().nearest_to("png.h") != nullptr) {
    return;
  }
  Files files = sources.code_files();
  std::erase_if(files, [](const SourceFile* file) {
    return !contains(file->text(), "png_") || contains(file->text(), "PNG_LIBPNG_VER_M") ||
           matches(file->text(), R"(PNG_LIBPNG_VER\s*[<>])");
  });
  for (const PngSuccessor& row : png_names) {
    for (const Spot& use : sources.find({row.name}, files)) {
      if (!sources.tree().declares(row.name)) {
        Finding& finding = findings.emplace_back(use.finding(
            fmt::format("libpng 1.4 removed {}", row.name), fmt::format("use {}", row.successor)));
        finding.is_error = false;
        finding.repair.edits = {use.replaced_by(std::string(row.successor))};
      }
    }
  }
  for (const PngSuccessor& row : png_struct_fields) {
    for (const Spot& field : sources.find({row.name}, files)) {
      if (is_field_of(sources, field, {"png_structp", "png_struct"})) {
        findings.push_back(about_hidden_field(field, row.successor, "", true));
      }
    }
  }
  for (const PngSuccessor& row : png_info_fields) {
    for (const Spot& field : sources.find({row.name}, files)) {
      if (is_field_of(sources, field, {"png_infop", "png_info"})) {
        const std::string_view png = png_struct_for(field);
        findings.push_back(
            about_hidden_field(field, row.successor, fmt::format("{}, ", png), !png.empty()));
      }
    }
  }
}

}  // namespace cuweld
