<?php
// Excimer's own formats have no lines and no timestamps, so its log is written as pprof.

declare(strict_types=1);

function varint(int $number): string
{
    return $number < 128 ? chr($number) : chr($number & 127 | 128) . varint($number >> 7);
}

function field(int $tag, int|string $value): string
{
    return is_int($value)
        ? varint($tag << 3) . varint($value)
        : varint($tag << 3 | 2) . varint(strlen($value)) . $value;
}

/** Each entry's time counts from $startNs. */
function asPprof(ExcimerLog $log, int $startNs): string
{
    $strings = ['' => 0];
    $text = function (string $word) use (&$strings): int {
        return $strings[$word] ??= count($strings);
    };
    $frames = [];
    $out = field(1, field(1, $text('samples')) . field(2, $text('count')));
    foreach ($log as $entry) {
        $stack = '';
        foreach ($entry->getTrace() as $frame) {
            $name = $frame['function'] ?? 'script';
            $key = "$name $frame[file] $frame[line]";
            if (!isset($frames[$key])) {
                $id = $frames[$key] = count($frames) + 1;
                $out .= field(4, field(1, $id) . field(4, field(1, $id) . field(2, $frame['line'])));
                $out .= field(5, field(1, $id) . field(2, $text($name)) . field(4, $text($frame['file'])));
            }
            $stack .= varint($frames[$key]);
        }
        $when = field(1, $text('end_timestamp_ns')) . field(3, $startNs + (int) ($entry->getTimestamp() * 1e9));
        $out .= field(2, field(1, $stack) . field(2, varint($entry->getEventCount())) . field(3, $when));
    }
    foreach (array_keys($strings) as $word) {
        $out .= field(6, (string) $word);
    }
    return $out;
}
