{-# LANGUAGE NoImplicitPrelude #-}

-- | Making, classifying and catching the errors of input and output.
module System.IO.Error
  ( IOError, IOErrorType, userError, mkIOError, annotateIOError, ioError, catchIOError, tryIOError, modifyIOError
  , ioeGetErrorType, ioeGetLocation, ioeGetErrorString, ioeGetHandle, ioeGetFileName
  , ioeSetErrorType, ioeSetLocation, ioeSetErrorString, ioeSetHandle, ioeSetFileName
  , isAlreadyExistsError, alreadyExistsErrorType, isAlreadyExistsErrorType
  , isDoesNotExistError, doesNotExistErrorType, isDoesNotExistErrorType
  , isAlreadyInUseError, alreadyInUseErrorType, isAlreadyInUseErrorType
  , isFullError, fullErrorType, isFullErrorType
  , isEOFError, eofErrorType, isEOFErrorType
  , isIllegalOperation, illegalOperationErrorType, isIllegalOperationErrorType
  , isPermissionError, permissionErrorType, isPermissionErrorType
  , isUserError, userErrorType, isUserErrorType
  , isResourceVanishedError, resourceVanishedErrorType, isResourceVanishedErrorType
  ) where

import Control.Exception.Base (try)
import Data.Either
import GHC.Base
import GHC.IO
import GHC.IO.Exception
import GHC.IO.Handle.Parts (Handle)
import GHC.Show

catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError = catch

tryIOError :: IO a -> IO (Either IOError a)
tryIOError = try

modifyIOError :: (IOError -> IOError) -> IO a -> IO a
modifyIOError change action = action `catch` (ioError . change)

-- | Sets the location, and the handle and the file where they are given.
annotateIOError :: IOError -> String -> Maybe Handle -> Maybe FilePath -> IOError
annotateIOError problem location handle file = problem
  { ioe_location = location, ioe_handle = handle <|> ioe_handle problem, ioe_filename = file <|> ioe_filename problem }

ioeGetErrorType :: IOError -> IOErrorType
ioeGetErrorType = ioe_type

ioeGetLocation, ioeGetErrorString :: IOError -> String
ioeGetLocation = ioe_location
ioeGetErrorString problem = if isUserError problem then ioe_description problem else show (ioe_type problem)

ioeGetHandle :: IOError -> Maybe Handle
ioeGetHandle = ioe_handle

ioeGetFileName :: IOError -> Maybe FilePath
ioeGetFileName = ioe_filename

ioeSetErrorType :: IOError -> IOErrorType -> IOError
ioeSetErrorType problem kind = problem { ioe_type = kind }

ioeSetLocation, ioeSetErrorString, ioeSetFileName :: IOError -> String -> IOError
ioeSetLocation problem location = problem { ioe_location = location }
ioeSetErrorString problem description = problem { ioe_description = description }
ioeSetFileName problem file = problem { ioe_filename = Just file }

ioeSetHandle :: IOError -> Handle -> IOError
ioeSetHandle problem handle = problem { ioe_handle = Just handle }

alreadyExistsErrorType, doesNotExistErrorType, alreadyInUseErrorType, fullErrorType, eofErrorType,
  illegalOperationErrorType, permissionErrorType, userErrorType, resourceVanishedErrorType :: IOErrorType
alreadyExistsErrorType = AlreadyExists
doesNotExistErrorType = NoSuchThing
alreadyInUseErrorType = ResourceBusy
fullErrorType = ResourceExhausted
eofErrorType = EOF
illegalOperationErrorType = IllegalOperation
permissionErrorType = PermissionDenied
userErrorType = UserError
resourceVanishedErrorType = ResourceVanished

isAlreadyExistsErrorType, isDoesNotExistErrorType, isAlreadyInUseErrorType, isFullErrorType, isEOFErrorType,
  isIllegalOperationErrorType, isPermissionErrorType, isUserErrorType, isResourceVanishedErrorType
  :: IOErrorType -> Bool
isAlreadyExistsErrorType = (== AlreadyExists)
isDoesNotExistErrorType = (== NoSuchThing)
isAlreadyInUseErrorType = (== ResourceBusy)
isFullErrorType = (== ResourceExhausted)
isEOFErrorType = (== EOF)
isIllegalOperationErrorType = (== IllegalOperation)
isPermissionErrorType = (== PermissionDenied)
isUserErrorType = (== UserError)
isResourceVanishedErrorType = (== ResourceVanished)

isAlreadyExistsError, isDoesNotExistError, isAlreadyInUseError, isFullError, isEOFError, isIllegalOperation,
  isPermissionError, isUserError, isResourceVanishedError :: IOError -> Bool
isAlreadyExistsError = isAlreadyExistsErrorType . ioe_type
isDoesNotExistError = isDoesNotExistErrorType . ioe_type
isAlreadyInUseError = isAlreadyInUseErrorType . ioe_type
isFullError = isFullErrorType . ioe_type
isEOFError = isEOFErrorType . ioe_type
isIllegalOperation = isIllegalOperationErrorType . ioe_type
isPermissionError = isPermissionErrorType . ioe_type
isUserError = isUserErrorType . ioe_type
isResourceVanishedError = isResourceVanishedErrorType . ioe_type
