// Package repro shows every bug that locklint reports, beside its fix.
//
// Each rule has a directory of its own. The tests here tell the two longer
// stories and check locklint's findings on all the programs.
package repro
