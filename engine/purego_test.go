//go:build purego

package engine_test

const purego = true
