#pragma once

#include <variant>
#include <vector>

namespace stackproof {

template <typename... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

// Calls the handler for the type that `one` holds. It does not compile if a type has none.
template <typename Variant, typename... Handlers>
auto Visit(const Variant& one, Handlers... handlers) {
  return std::visit(Overloaded{handlers...}, one);
}

// The first that holds a `Wanted`, or null.
template <typename Wanted, typename Variant>
const Wanted* FirstOf(const std::vector<Variant>& list) {
  for (const Variant& one : list) {
    if (const auto* found = std::get_if<Wanted>(&one)) return found;
  }
  return nullptr;
}

}  // namespace stackproof
