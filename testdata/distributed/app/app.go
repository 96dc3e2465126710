// Package app hands out a store, so that its importers need not import that package.
package app

import "fixtures/distributed/store"

type App struct{ Store store.Store }
