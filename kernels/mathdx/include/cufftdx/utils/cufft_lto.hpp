#include "../utils.hpp"
