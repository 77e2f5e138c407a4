package native

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"

	"boardlab/model/i18n"
	"boardlab/solve/sandbox"
	"boardlab/solve/trace/recording"
)

// newFault returns a fault in the last step so far. Before main, its step and its line are 0.
func (d *decoder) newFault(message string, isFatal bool) *recording.Fault {
	fault := &recording.Fault{Message: message, IsFatal: isFatal}
	if steps := d.result.Steps; len(steps) > 0 {
		fault.Step, fault.Line = len(steps)-1, int(d.result.Sites[steps[len(steps)-1].Site].Line)
	}
	return fault
}

// addFault reports whether the recordFault r is well-formed.
func (d *decoder) addFault(r record) bool {
	if r.operand != faultIndex {
		d.crash = r
		return r.operand <= faultOutOfMemory
	}
	if len(r.payload) != 16 {
		return false
	}
	d.lastIndexStep, d.lastIndexDetails = len(d.result.Steps)-1, r.payload
	if d.result.Fault == nil {
		d.result.Fault = d.newFault(describeIndex(r.payload), false)
	}
	return true
}

func describeIndex(details []byte) string {
	index, length := int64(binary.LittleEndian.Uint64(details)), int64(binary.LittleEndian.Uint64(details[8:]))
	if length < 0 {
		return i18n.T("index %d is out of range", index)
	}
	return i18n.T("index %d is out of range for length %d", index, length)
}

// setFault records how the run ended, once the log is decoded.
func (d *decoder) setFault() {
	const minOverflowDepth = 10_000
	var message string
	outcome := d.result.Outcome
	switch {
	case d.crash.recordType == recordFault:
		message = describeCrash(d.crash, outcome.RawStderr)
	case outcome.Status == sandbox.MemoryLimitExceeded && len(d.activeCalls) >= minOverflowDepth:
		message = describeCrash(record{operand: faultStackOverflow}, nil)
	case outcome.Status == sandbox.MemoryLimitExceeded:
		message = describeCrash(record{operand: faultOutOfMemory}, nil)
	case outcome.Status == sandbox.Failed && outcome.ExitCode < 0:
		message = outcome.FailureReason
	default:
		d.result.IsTruncated = d.result.IsTruncated || outcome.Status == sandbox.TimeLimitExceeded || outcome.Status == sandbox.OutputLimitExceeded
		return
	}
	fault := d.newFault(message, true)
	if d.lastIndexDetails != nil && d.lastIndexStep == fault.Step {
		fault.Message = describeIndex(d.lastIndexDetails)
	}
	if earlier := d.result.Fault; earlier != nil && earlier.Step < fault.Step {
		fault.Earlier = earlier
	}
	d.result.Fault = fault
}

func describeCrash(r record, stderr []byte) string {
	switch r.operand {
	case faultEmpty:
		match := regexp.MustCompile(`(?:^|[ &*])std::(?:__cxx11::)?(?:basic_)?(\w+)<[^<>]*>::(\w+)\(`).FindSubmatch(r.payload)
		if match == nil {
			return i18n.T("access to an empty container")
		}
		return i18n.T("%s() of an empty %s", match[2], match[1])
	case faultAccess:
		return i18n.T("invalid memory access (segmentation fault)")
	case faultStackOverflow:
		return i18n.T("stack overflow")
	case faultDivision:
		return i18n.T("integer division by zero")
	case faultInstruction:
		return i18n.T("illegal instruction; a function may have ended without returning a value")
	case faultOutOfMemory:
		return i18n.T("out of memory")
	}
	return describeAbort(stderr)
}

// describeAbort interprets what the C or the C++ library has printed before it called abort.
func describeAbort(stderr []byte) string {
	const maxMessageBytes = 200
	tail := strings.ToValidUTF8(string(bytes.TrimSpace(stderr[max(len(stderr)-4096, 0):])), "?")
	if match := regexp.MustCompile(`\(which is (\d+)\) >= .*\(which is (\d+)\)$`).FindStringSubmatch(tail); match != nil {
		index, _ := strconv.ParseUint(match[1], 10, 64) // a negative index is printed as unsigned
		length, _ := strconv.ParseUint(match[2], 10, 64)
		return describeIndex(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, index), length))
	}
	if match := regexp.MustCompile(`after throwing an instance of '(.*)'(?:\s+what\(\):\s+(.*))?$`).FindStringSubmatch(tail); match != nil {
		return i18n.T("uncaught exception %s", i18n.Shortened(strings.TrimSuffix(match[1]+": "+match[2], ": "), maxMessageBytes))
	}
	if match := regexp.MustCompile("Assertion `(.*)' failed\\.$|Assertion failed: (.*), file .*$").FindStringSubmatch(tail); match != nil {
		return i18n.T("assertion failed: %s", i18n.Shortened(match[1]+match[2], maxMessageBytes))
	}
	return i18n.T("the program called abort()")
}
