// What waves meet at the edge of a sheet.
#pragma once

enum edge { EDGE_ABSORBING, EDGE_PERIODIC, EDGE_FREE, EDGE_FIXED };

enum { EDGE_BORDER = 32 }; // cells over which an absorbing edge absorbs waves
