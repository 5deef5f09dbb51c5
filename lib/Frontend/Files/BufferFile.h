//===- BufferFile.h - An open file that was read already --------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_BUFFERFILE_H
#define SYNCLINT_FRONTEND_FILES_BUFFERFILE_H

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace synclint {

/// Can be read once.
class BufferFile : public llvm::vfs::File {
public:
  BufferFile(const llvm::vfs::Status &Stat,
             std::unique_ptr<llvm::MemoryBuffer> Buffer)
      : Stat(llvm::vfs::Status::copyWithNewSize(Stat, Buffer->getBufferSize())),
        Buffer(std::move(Buffer)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return Stat; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &, int64_t, bool, bool) override {
    if (!Buffer)
      return std::make_error_code(std::errc::bad_file_descriptor);
    return std::move(Buffer);
  }

private:
  llvm::vfs::Status Stat;
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
};

} // namespace synclint

#endif
