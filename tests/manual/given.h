#pragma once

// What the manual's C samples name without declaring it: things that the reader is taken to have.

#include <stdio.h>
#include <stdlib.h>
