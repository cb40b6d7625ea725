#include "../../../cufftdx.hpp"
