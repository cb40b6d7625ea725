// How the ranks' messages reach each other. Each program links one implementation.
#pragma once

#include <vector_types.h>

#include <memory>
#include <vector>

namespace slab {

/// Pointers that this rank's GPU can use.
struct Mailboxes {
  float2* inbox;                  ///< a message from each rank, in the order of the ranks
  std::vector<float2*> outboxes;  ///< where to store the message for each rank
};

/// All ranks must make the same calls in the same order. The work that they wait for is that of the default stream.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual unsigned rank() const = 0;
  virtual unsigned ranks() const = 0;

  /// Call it once. Throws if the symmetric heap is too small.
  virtual Mailboxes open(std::size_t message_points) = 0;

  /// Afterwards the outboxes may be written.
  virtual void begin_exchange() = 0;

  /// Afterwards the inbox holds what all ranks wrote.
  virtual void end_exchange() = 0;
};

/// Picks this rank's GPU, and joins the other ranks. Call it before any function of CUDA.
std::unique_ptr<Transport> join_ranks();

}  // namespace slab
