<?php
// For the behaviour `names`: the same name, at the same line, as in its twin.

declare(strict_types=1);

namespace One;

function twin(int $cpuNs): void
{
    spin($cpuNs);
}
