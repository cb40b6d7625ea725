// One of the parts into which a sweep is divided, each for a process of its own.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fftune::tool {

constexpr unsigned kMostShards = 65536;

struct Shard {
  unsigned number = 1;  ///< from 1
  unsigned count = 1;

  auto operator<=>(const Shard&) const = default;
};

/// `2/8`.
Shard parse_shard(std::string_view text);

/// What a database knows of a shard.
struct ShardState {
  std::uint64_t sweep;  ///< a hash of the problems that the shards divide
  Shard shard;
  bool finished;
};

/// A line for each sweep that lacks some shards, and one for each that has unfinished ones.
std::vector<std::string> describe_gaps(std::span<const ShardState> states);

}  // namespace fftune::tool
