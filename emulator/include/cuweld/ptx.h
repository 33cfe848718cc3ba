// What inline PTX is translated into. Only files that have some include this.
#pragma once
