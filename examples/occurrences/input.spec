text: [a-z], 1 <= |text| <= 1e6
word: [a-z], 1 <= |word| <= |text|
