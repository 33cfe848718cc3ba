// NVTX for C++. No profiler can attach to the cuweld emulator, so ranges and marks go nowhere. The
// values that describe them still hold what they are given.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "nvToolsExt.h"

#define NVTX3_CPP_VERSION_MAJOR 1
#define NVTX3_CPP_VERSION_MINOR 0

namespace nvtx3 {
inline namespace v1 {

class domain {
 public:
  struct global {};

  template <typename Name = global>
  static const domain& get() noexcept {
    static const domain only;
    return only;
  }
  domain(const domain&) = delete;
  domain& operator=(const domain&) = delete;
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }

 private:
  constexpr domain() noexcept {}
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t r, uint8_t g, uint8_t b) noexcept : red(r), green(g), blue(b) {}
  uint8_t red, green, blue;
};

struct argb : rgb {
  constexpr argb(uint8_t a, uint8_t r, uint8_t g, uint8_t b) noexcept : rgb(r, g, b), alpha(a) {}
  uint8_t alpha;
};

class color {
 public:
  using value_type = uint32_t;
  constexpr explicit color(uint32_t value) noexcept : value_(value) {}
  constexpr color(argb parts) noexcept
      : value_(uint32_t{parts.alpha} << 24 | uint32_t{parts.red} << 16 |
               uint32_t{parts.green} << 8 | parts.blue) {}
  constexpr color(rgb parts) noexcept : color(argb(0xff, parts.red, parts.green, parts.blue)) {}
  constexpr uint32_t get_value() const noexcept { return value_; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

 private:
  uint32_t value_;
};

class category {
 public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t id) noexcept : id_(id) {}
  constexpr uint32_t get_id() const noexcept { return id_; }

 private:
  uint32_t id_;
};

template <typename Domain = domain::global>
class named_category_in : public category {
 public:
  template <typename Named>
  static const named_category_in& get() noexcept {
    static const named_category_in only(Named::id, Named::name);
    return only;
  }
  named_category_in(uint32_t id, const char*) noexcept : category(id) {}
  named_category_in(uint32_t id, const wchar_t*) noexcept : category(id) {}
};
using named_category = named_category_in<>;

template <typename Domain = domain::global>
class registered_string_in {
 public:
  template <typename Named>
  static const registered_string_in& get() noexcept {
    static const registered_string_in only(Named::message);
    return only;
  }
  explicit registered_string_in(const char*) noexcept {}
  explicit registered_string_in(const wchar_t*) noexcept {}
  explicit registered_string_in(const std::string&) noexcept {}
  explicit registered_string_in(const std::wstring&) noexcept {}
  nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};
using registered_string = registered_string_in<>;

class message {
 public:
  using value_type = nvtxMessageValue_t;
  constexpr message(nvtxMessageType_t type, value_type value) noexcept
      : type_(type), value_(value) {}
  constexpr message(const char* text) noexcept : type_(NVTX_MESSAGE_TYPE_ASCII), value_{text} {}
  message(const wchar_t* text) noexcept : type_(NVTX_MESSAGE_TYPE_UNICODE) {
    value_.unicode = text;
  }
  message(nvtxStringHandle_t handle) noexcept : type_(NVTX_MESSAGE_TYPE_REGISTERED) {
    value_.registered = handle;
  }
  message(const std::string& text) noexcept : message(text.c_str()) {}
  message(const std::wstring& text) noexcept : message(text.c_str()) {}
  template <typename Domain>
  message(const registered_string_in<Domain>& text) noexcept : message(text.get_handle()) {}
  // A message only points to its text, so a temporary would not last.
  message(std::string&&) = delete;
  message(std::wstring&&) = delete;

  constexpr value_type get_value() const noexcept { return value_; }
  constexpr nvtxMessageType_t get_type() const noexcept { return type_; }

 private:
  nvtxMessageType_t type_;
  value_type value_ = {};
};

class payload {
 public:
  using value_type = nvtxEventAttributes_t::payload_t;
  constexpr payload(nvtxPayloadType_t type, value_type value) noexcept
      : type_(type), value_(value) {}
  explicit payload(int64_t n) noexcept : type_(NVTX_PAYLOAD_TYPE_INT64) { value_.llValue = n; }
  explicit payload(int32_t n) noexcept : type_(NVTX_PAYLOAD_TYPE_INT32) { value_.iValue = n; }
  explicit payload(uint64_t n) noexcept : type_(NVTX_PAYLOAD_TYPE_UNSIGNED_INT64) {
    value_.ullValue = n;
  }
  explicit payload(uint32_t n) noexcept : type_(NVTX_PAYLOAD_TYPE_UNSIGNED_INT32) {
    value_.uiValue = n;
  }
  explicit payload(float x) noexcept : type_(NVTX_PAYLOAD_TYPE_FLOAT) { value_.fValue = x; }
  explicit payload(double x) noexcept : type_(NVTX_PAYLOAD_TYPE_DOUBLE) { value_.dValue = x; }

  constexpr value_type get_value() const noexcept { return value_; }
  constexpr nvtxPayloadType_t get_type() const noexcept { return type_; }

 private:
  nvtxPayloadType_t type_;
  value_type value_ = {};
};

// It is made from categories, colors, payloads and messages in any order. Of two of a kind, the
// first counts.
class event_attributes {
 public:
  using value_type = nvtxEventAttributes_t;
  event_attributes() noexcept {
    attributes_.version = NVTX_VERSION;
    attributes_.size = sizeof attributes_;
  }
  template <typename First, typename... Rest>
  explicit event_attributes(const First& first, const Rest&... rest) noexcept
      : event_attributes(rest...) {
    take(first);
  }
  const value_type* get() const noexcept { return &attributes_; }

 private:
  void take(const category& given) { attributes_.category = given.get_id(); }
  void take(const color& given) {
    attributes_.colorType = given.get_type();
    attributes_.color = given.get_value();
  }
  void take(const payload& given) {
    attributes_.payloadType = given.get_type();
    attributes_.payload = given.get_value();
  }
  void take(const message& given) {
    attributes_.messageType = given.get_type();
    attributes_.message = given.get_value();
  }

  value_type attributes_ = {};
};

struct range_handle {
  using value_type = nvtxRangeId_t;
  constexpr range_handle(std::nullptr_t = nullptr) noexcept : id_(0) {}
  constexpr explicit range_handle(value_type id) noexcept : id_(id) {}
  constexpr explicit operator bool() const noexcept { return id_ != 0; }
  constexpr value_type get_value() const noexcept { return id_; }
  friend constexpr bool operator==(range_handle a, range_handle b) noexcept {
    return a.id_ == b.id_;
  }
  friend constexpr bool operator!=(range_handle a, range_handle b) noexcept {
    return a.id_ != b.id_;
  }

 private:
  value_type id_;
};

// Each of these takes an event_attributes, or what one is made from. Making it checks their types.

template <typename Domain = domain::global, typename... Parts>
void mark_in(const Parts&... parts) noexcept {
  nvtxMarkEx(event_attributes(parts...).get());
}
template <typename... Parts>
void mark(const Parts&... parts) noexcept {
  mark_in(parts...);
}

template <typename Domain = domain::global, typename... Parts>
range_handle start_range_in(const Parts&... parts) noexcept {
  return range_handle(nvtxRangeStartEx(event_attributes(parts...).get()));
}
template <typename... Parts>
range_handle start_range(const Parts&... parts) noexcept {
  return start_range_in(parts...);
}
template <typename Domain = domain::global>
void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}

template <typename Domain = domain::global>
class scoped_range_in {
 public:
  template <typename... Parts>
  explicit scoped_range_in(const Parts&... parts) noexcept {
    nvtxRangePushEx(event_attributes(parts...).get());
  }
  ~scoped_range_in() { nvtxRangePop(); }
  scoped_range_in(const scoped_range_in&) = delete;
  scoped_range_in& operator=(const scoped_range_in&) = delete;
  void* operator new(std::size_t) = delete;
};
using scoped_range = scoped_range_in<>;

template <typename Domain = domain::global>
class unique_range_in {
 public:
  template <typename... Parts>
  explicit unique_range_in(const Parts&... parts) noexcept : handle_(start_range(parts...)) {}
  ~unique_range_in() { end_range(handle_); }
  unique_range_in(unique_range_in&&) = default;
  unique_range_in& operator=(unique_range_in&&) = default;

 private:
  range_handle handle_;
};
using unique_range = unique_range_in<>;

}  // namespace v1
}  // namespace nvtx3

#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) \
  (static_cast<void>(sizeof(Domain)), static_cast<void>(condition))
#define NVTX3_FUNC_RANGE_IN(Domain) NVTX3_FUNC_RANGE_IF_IN(Domain, true)
#define NVTX3_FUNC_RANGE_IF(condition) NVTX3_FUNC_RANGE_IF_IN(::nvtx3::domain::global, condition)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IF(true)
#define NVTX3_V1_FUNC_RANGE_IF_IN NVTX3_FUNC_RANGE_IF_IN
#define NVTX3_V1_FUNC_RANGE_IN NVTX3_FUNC_RANGE_IN
#define NVTX3_V1_FUNC_RANGE_IF NVTX3_FUNC_RANGE_IF
#define NVTX3_V1_FUNC_RANGE NVTX3_FUNC_RANGE
