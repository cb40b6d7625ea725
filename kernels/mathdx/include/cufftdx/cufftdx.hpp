#include "../cufftdx.hpp"
