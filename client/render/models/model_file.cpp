#include "client/render/models/model_file.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <spdlog/spdlog.h>
#include <stb_image.h>

#include "shared/files/files.hpp"

namespace ironwake::client::render {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> extensions{".gltf", ".glb", ".obj", ".md2"};
constexpr std::size_t most_triangles = 50000;
constexpr int widest_skin = 4096;

/// The share of a model's height that lies under water.
constexpr float draught = 0.12F;

/// A model with no material named "team" is painted in the team's colour up to this share of its height.
constexpr float team_band = 0.34F;

struct Triangle {
  std::array<glm::vec3, 3> corners;
  Paint paint;
};

/// The rules may come from a stranger's server, so a name must not lead out of the folder.
bool stays_inside(const fs::path& name) {
  return !name.has_root_path() &&
         std::ranges::none_of(name, [](const fs::path& part) { return part == ".."; });
}

/// A material's texture, or an empty image.
Image read_skin(const aiScene& scene, const aiMaterial& material, const fs::path& folder) {
  aiString name;
  if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) != aiReturn_SUCCESS) return {};
  int width = 0;
  int height = 0;
  std::unique_ptr<stbi_uc, void (*)(void*)> texels(nullptr, stbi_image_free);
  if (const aiTexture* packed = scene.GetEmbeddedTexture(name.C_Str());
      packed != nullptr && packed->mHeight == 0) {
    texels.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(packed->pcData),
                                       static_cast<int>(packed->mWidth), &width, &height, nullptr, 4));
  } else if (stays_inside(name.C_Str())) {
    texels.reset(stbi_load((folder / name.C_Str()).string().c_str(), &width, &height, nullptr, 4));
  }
  if (!texels || std::max(width, height) > widest_skin) return {};
  Image skin(width, height);
  std::copy_n(reinterpret_cast<const Bytes*>(texels.get()), skin.cells().size(), skin.cells().begin());
  return skin;
}

/// A face has one colour, as those of the stock ships do: the one at its middle.
glm::vec3 face_colour(const aiMesh& mesh, const aiFace& face, const Image& skin, const glm::vec3& base) {
  aiVector3D uv;
  aiColor4D tone;
  for (const unsigned corner : std::span(face.mIndices, 3)) {
    if (mesh.HasTextureCoords(0)) uv += mesh.mTextureCoords[0][corner] / 3.0F;
    tone += (mesh.HasVertexColors(0) ? mesh.mColors[0][corner] : aiColor4D(1)) / 3.0F;
  }
  if (skin.width() == 0 || !is_finite({uv.x, uv.y})) return base * glm::vec3(tone.r, tone.g, tone.b);
  const auto texel = [](float share, int size) {
    return std::min(size - 1, static_cast<int>(glm::fract(share) * static_cast<float>(size)));
  };
  return glm::vec3(skin[{texel(uv.x, skin.width()), texel(1 - uv.y, skin.height())}]) / 255.0F;
}

void add_triangles(std::vector<Triangle>& triangles, const aiScene& scene, const aiMesh& mesh,
                   const fs::path& folder) {
  const aiMaterial& material = *scene.mMaterials[mesh.mMaterialIndex];
  aiColor4D base(1);
  material.Get(AI_MATKEY_COLOR_DIFFUSE, base);
  const Image skin = read_skin(scene, material, folder);
  const bool team = material.GetName() == aiString("team");
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    Triangle triangle{.paint = team ? paint::team
                                    : Paint{face_colour(mesh, face, skin, {base.r, base.g, base.b})}};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const aiVector3D& at = mesh.mVertices[face.mIndices[corner]];
      if (!std::isfinite(at.x + at.y + at.z))
        throw std::runtime_error("it has a vertex that is not a number");
      triangle.corners[corner] = {at.x, at.y, at.z};
    }
    triangles.push_back(triangle);
  }
}

std::vector<Triangle> read_triangles(const fs::path& folder, const fs::path& name) {
  if (!find_word(name.extension().string(), extensions)) {
    throw std::runtime_error("it is neither a stock shape nor a .gltf, .glb, .obj or .md2 file");
  }
  if (!stays_inside(name)) throw std::runtime_error("it lies outside the folder of models");
  if (folder.empty()) throw std::runtime_error("there is no folder of models");
  const fs::path path = folder / name;
  if (!fs::is_regular_file(path)) throw std::runtime_error("there is no such file in " + folder.string());

  Assimp::Importer importer;
  const aiScene* scene =
      importer.ReadFile(path.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                           aiProcess_PreTransformVertices);
  if (scene == nullptr) throw std::runtime_error(importer.GetErrorString());
  std::vector<Triangle> triangles;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    if (triangles.size() + mesh->mNumFaces > most_triangles) {
      throw std::runtime_error("it has more than " + std::to_string(most_triangles) + " triangles");
    }
    add_triangles(triangles, *scene, *mesh, path.parent_path());
  }
  return triangles;
}

/// The longer of a model's level sides becomes its keel, with the bow towards +x or +z. It flies a pennant.
Shape fit_shape(const std::vector<Triangle>& triangles, const ShipClass& ship) {
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const Triangle& triangle : triangles) {
    for (const glm::vec3& corner : triangle.corners) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
  }
  const glm::vec3 size = high - low;
  if (triangles.empty() || !std::isnormal(size.x * size.y * size.z))
    throw std::runtime_error("it has no solid shape");
  const float height_m =
      std::min(size.y * std::sqrt(ship.length_m * ship.beam_m / (size.x * size.z)), 1.5F * ship.height_m);
  const bool has_team_paint =
      std::ranges::any_of(triangles, [](const Triangle& triangle) { return triangle.paint.team > 0; });

  Shape shape;
  for (const Triangle& triangle : triangles) {
    Ring face;
    float rise = 0;
    for (const glm::vec3& corner : triangle.corners) {
      const glm::vec3 share = (corner - low) / size - glm::vec3(0.5F, draught, 0.5F);
      face.push_back((size.x >= size.z ? share : glm::vec3(share.z, share.y, -share.x)) *
                     glm::vec3(ship.length_m, height_m, ship.beam_m));
      rise += (share.y + draught) / 3;
    }
    shape.body.face(face, face[0] - glm::cross(face[1] - face[0], face[2] - face[0]),
                    !has_team_paint && rise < team_band ? paint::team : triangle.paint);
  }
  const glm::vec3 truck{0, shape.body.height_at(0, 0) + 0.7F * ship.beam_m, 0};
  const float fly_m = 0.9F * ship.beam_m;
  shape.details.rod({0, 0, 0}, truck, 0.3F, paint::white);
  shape.details.sheet(
      {truck, truck + fly_m * glm::vec3(-1, -0.1F, 0), truck + fly_m * glm::vec3(0, -0.4F, 0.3F)},
      paint::team);
  return shape;
}

}  // namespace

std::optional<Shape> read_shape(const fs::path& folder, const ShipClass& ship) {
  try {
    return fit_shape(read_triangles(folder, ship.model), ship);
  } catch (const std::exception& error) {
    spdlog::warn(R"(ship "{}" is drawn as a destroyer, since its model "{}" cannot be used: {})", ship.id,
                 ship.model, error.what());
    return std::nullopt;
  }
}

}  // namespace ironwake::client::render
