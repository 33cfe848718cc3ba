#include "diagnose/repairs/texture_settings.hpp"

#include <fmt/format.h>

#include "diagnose/reading/object_types.hpp"
#include "source/launch_syntax.hpp"

namespace cuweld {
namespace {

/// Whether a bind of the same reference is sure to follow before any kernel can be launched.
bool is_bound_next(const SourceTree& tree, const Spot& field) {
  const Tokens& tokens = field.tokens();
  const std::string_view name = tokens[field.passage->name_before(field.at - 1)].text;
  for (Index at = field.at; at < tokens.size(); ++at) {
    const Spot word = field.moved_to(at);
    if (word.text().starts_with("cudaBindTexture") && word.is_call() &&
        tokens.mentions(tokens.inside(at + 1), name)) {
      return true;
    }
    const bool may_launch = starts_launch(tokens, at) || word.text().starts_with("cudaLaunch") ||
                            (tokens.is_any(at + 1, "( <") && !tree.functions(word.text()).empty());
    if (may_launch || tokens.is_any(at, "{ } if else for while do switch return break goto")) {
      return false;
    }
  }
  return false;
}

class TextureSettings {
 public:
  TextureSettings(OldSources& sources, const TextureTypes& types, TextureMigration& migration)
      : sources_(sources), types_(types), migration_(migration) {}

  void take(const Spot& field) {
    const Tokens& tokens = field.tokens();
    if (!field.is_member() || tokens[field.at + 1] == "(") {
      return;
    }
    const Span object = field.passage->object_before(field.at - 1);
    const Index end = tokens[field.at + 1] == "[" ? tokens.after(field.at + 1) : field.at + 1;
    // A format takes effect only with the next bind.
    const bool needs_new_object = field.text() != "channelDesc" &&
                                  field.passage->may_be_written({object.first, end}) &&
                                  !is_bound_next(sources_.tree(), field);
    const bool is_untyped =
        match_object_type(sources_, field, {"textureReference"}) == TypeMatch::wanted;
    if (is_untyped ? !needs_new_object : !is_field_of_reference(field)) {
      return;
    }
    if (field.is_only_in_device_code()) {
      migration_.refuse(field, "read the field on the host, and pass its value to the kernel");
    } else if (needs_new_object && field.passage->is_address_operator(object.first - 1)) {
      migration_.refuse(field, "assign to the field directly, and not through its address");
    } else if (needs_new_object) {
      wrap(field, object, "cuweld_rebind", "->");
    } else {
      wrap(field, object, "cuweld_settings", ".");
    }
  }

 private:
  bool is_field_of_reference(const Spot& field) {
    const TypeMatch match = match_object_type(sources_, field, types_.names);
    const bool may_be_so = match == TypeMatch::generic ||
                           (match == TypeMatch::undeclared && types_.has_hidden_references);
    if (!may_be_so || has_own_member_like(sources_, field)) {
      return match == TypeMatch::wanted;
    }
    // A cudaTextureDesc has most of the same fields.
    if (any_mentions(sources_.companions_of(field.file()), "cudaTextureDesc") &&
        !field.tokens().is_any(field.at, "normalized channelDesc")) {
      migration_.refuse(field, "name the reference here, to tell it from a cudaTextureDesc");
    }
    return true;
  }

  void wrap(const Spot& field, Span object, std::string_view function, std::string_view access) {
    Repair& repair = migration_.repair;
    repair.edits.push_back(field.moved_to(object.first).preceded_by(fmt::format("{}(", function)));
    repair.edits.push_back(field.moved_to(field.at - 1).replaced_by(fmt::format("){}", access)));
    repair.uses.push_back(field.use_of(function));
  }

  OldSources& sources_;
  const TextureTypes& types_;
  TextureMigration& migration_;
};

}  // namespace

void migrate_texture_settings(OldSources& sources, const Files& files, const TextureTypes& types,
                              TextureMigration& migration) {
  const Words fields = {"normalized",
                        "filterMode",
                        "addressMode",
                        "channelDesc",
                        "sRGB",
                        "maxAnisotropy",
                        "mipmapFilterMode",
                        "mipmapLevelBias",
                        "minMipmapLevelClamp",
                        "maxMipmapLevelClamp",
                        "disableTrilinearOptimization"};
  TextureSettings settings(sources, types, migration);
  for (const Spot& field : sources.find(fields, files)) {
    settings.take(field);
  }
}

}  // namespace cuweld
