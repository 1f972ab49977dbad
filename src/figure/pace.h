// How long a step plays at normal speed, in the window and in exports: the values travel, then
// rest.
#pragma once

#define TRAVEL_SECONDS 0.7
#define REST_SECONDS 0.6
