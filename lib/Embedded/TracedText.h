//===- TracedText.h - Text that knows where it was written ------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_TRACEDTEXT_H
#define SYNCLINT_EMBEDDED_TRACEDTEXT_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace synclint {

struct TracedText {
  std::string Text;
  /// For each byte, its offset in the text of the file that holds it.
  std::vector<unsigned> Origins;

  /// Appends what stands in the file at \p Origin just so.
  void appendVerbatim(llvm::StringRef More, unsigned Origin) {
    Text += More;
    llvm::append_range(Origins,
                       llvm::seq<unsigned>(Origin, Origin + More.size()));
  }

  /// Appends text that stands for whatever is at \p Origin.
  void appendAt(llvm::StringRef More, unsigned Origin) {
    Text += More;
    Origins.resize(Text.size(), Origin);
  }

  void appendPart(const TracedText &From, size_t Begin, size_t End) {
    Text.append(From.Text, Begin, End - Begin);
    Origins.insert(Origins.end(), From.Origins.begin() + Begin,
                   From.Origins.begin() + End);
  }
};

} // namespace synclint

#endif
