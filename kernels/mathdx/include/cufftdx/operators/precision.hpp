#include "../../cufftdx.hpp"
