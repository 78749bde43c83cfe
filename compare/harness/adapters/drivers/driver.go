// `take` reads the next value that the adapter passed, and `give` gives one back.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
)

var ccIn, _ = os.Open(os.Getenv("CROSSCHECK_TOKENS"))
var ccOut, _ = os.Create(os.Getenv("CROSSCHECK_BACK"))

func ccFill(to reflect.Value) {
	var word string
	var number int
	if fmt.Fscan(ccIn, &word); word != "L" && word != "S" {
		fmt.Sscan(word, &number)
		to.Set(reflect.ValueOf(number).Convert(to.Type()))
		return
	}
	fmt.Fscan(ccIn, &number)
	switch to.Kind() {
	case reflect.Slice, reflect.Array:
		if to.Kind() == reflect.Slice {
			to.Set(reflect.MakeSlice(to.Type(), number, number))
		}
		for at := 0; at < number; at++ {
			ccFill(to.Index(at))
		}
	case reflect.String:
		letters := make([]rune, number)
		for at := range letters {
			fmt.Fscan(ccIn, &letters[at])
		}
		to.SetString(string(letters))
	default: // text of one letter serves as a byte
		ccFill(to)
	}
}

func take(to any) { ccFill(reflect.ValueOf(to).Elem()) }

// all makes one value of however many a function returns.
func all(values ...any) any {
	if len(values) == 1 {
		return values[0]
	}
	return values
}

func give(key string, it any) {
	if rows, isText := it.([][]byte); isText {
		it = fmt.Sprintf("%c", rows)
	}
	text, _ := json.Marshal(it)
	fmt.Fprintf(ccOut, "%s %s\n", key, text)
}

func main() {
<<main>>
	give("end", nil)
}
