{-# LANGUAGE MagicHash, UnboxedTuples #-}
-- | The values of errno.
module Foreign.C.Error.Numbers where

import Foreign.C.Types
import GHC.Base

newtype Errno = Errno CInt

instance Eq Errno where
  a@(Errno one) == b@(Errno other) = isValidErrno a && isValidErrno b && one == other

isValidErrno :: Errno -> Bool
isValidErrno (Errno number) = number /= -1

-- | Not valid if this system lacks it.
errnoNamed :: Addr# -> Errno
errnoNamed name = case foreignValue# name 'i'# of
  (# 0#, _ #) -> Errno (-1)
  (# _, number #) -> Errno (fromIntegral (I# number))

eOK, e2BIG, eACCES, eADDRINUSE, eADDRNOTAVAIL, eADV, eAFNOSUPPORT, eAGAIN, eALREADY, eBADF, eBADMSG, eBADRPC, eBUSY,
  eCHILD, eCOMM, eCONNABORTED, eCONNREFUSED, eCONNRESET, eDEADLK, eDESTADDRREQ, eDIRTY, eDOM, eDQUOT, eEXIST, eFAULT,
  eFBIG, eFTYPE, eHOSTDOWN, eHOSTUNREACH, eIDRM, eILSEQ, eINPROGRESS, eINTR, eINVAL, eIO, eISCONN, eISDIR, eLOOP,
  eMFILE, eMLINK, eMSGSIZE, eMULTIHOP, eNAMETOOLONG, eNETDOWN, eNETRESET, eNETUNREACH, eNFILE, eNOBUFS, eNODATA, eNODEV,
  eNOENT, eNOEXEC, eNOLCK, eNOLINK, eNOMEM, eNOMSG, eNONET, eNOPROTOOPT, eNOSPC, eNOSR, eNOSTR, eNOSYS, eNOTBLK,
  eNOTCONN, eNOTDIR, eNOTEMPTY, eNOTSOCK, eNOTSUP, eNOTTY, eNXIO, eOPNOTSUPP, ePERM, ePFNOSUPPORT, ePIPE, ePROCLIM,
  ePROCUNAVAIL, ePROGMISMATCH, ePROGUNAVAIL, ePROTO, ePROTONOSUPPORT, ePROTOTYPE, eRANGE, eREMCHG, eREMOTE, eROFS,
  eRPCMISMATCH, eRREMOTE, eSHUTDOWN, eSOCKTNOSUPPORT, eSPIPE, eSRCH, eSRMNT, eSTALE, eTIME, eTIMEDOUT, eTOOMANYREFS,
  eTXTBSY, eUSERS, eWOULDBLOCK, eXDEV :: Errno
eOK = Errno 0
e2BIG = errnoNamed "E2BIG"#
eACCES = errnoNamed "EACCES"#
eADDRINUSE = errnoNamed "EADDRINUSE"#
eADDRNOTAVAIL = errnoNamed "EADDRNOTAVAIL"#
eADV = errnoNamed "EADV"#
eAFNOSUPPORT = errnoNamed "EAFNOSUPPORT"#
eAGAIN = errnoNamed "EAGAIN"#
eALREADY = errnoNamed "EALREADY"#
eBADF = errnoNamed "EBADF"#
eBADMSG = errnoNamed "EBADMSG"#
eBADRPC = errnoNamed "EBADRPC"#
eBUSY = errnoNamed "EBUSY"#
eCHILD = errnoNamed "ECHILD"#
eCOMM = errnoNamed "ECOMM"#
eCONNABORTED = errnoNamed "ECONNABORTED"#
eCONNREFUSED = errnoNamed "ECONNREFUSED"#
eCONNRESET = errnoNamed "ECONNRESET"#
eDEADLK = errnoNamed "EDEADLK"#
eDESTADDRREQ = errnoNamed "EDESTADDRREQ"#
eDIRTY = errnoNamed "EDIRTY"#
eDOM = errnoNamed "EDOM"#
eDQUOT = errnoNamed "EDQUOT"#
eEXIST = errnoNamed "EEXIST"#
eFAULT = errnoNamed "EFAULT"#
eFBIG = errnoNamed "EFBIG"#
eFTYPE = errnoNamed "EFTYPE"#
eHOSTDOWN = errnoNamed "EHOSTDOWN"#
eHOSTUNREACH = errnoNamed "EHOSTUNREACH"#
eIDRM = errnoNamed "EIDRM"#
eILSEQ = errnoNamed "EILSEQ"#
eINPROGRESS = errnoNamed "EINPROGRESS"#
eINTR = errnoNamed "EINTR"#
eINVAL = errnoNamed "EINVAL"#
eIO = errnoNamed "EIO"#
eISCONN = errnoNamed "EISCONN"#
eISDIR = errnoNamed "EISDIR"#
eLOOP = errnoNamed "ELOOP"#
eMFILE = errnoNamed "EMFILE"#
eMLINK = errnoNamed "EMLINK"#
eMSGSIZE = errnoNamed "EMSGSIZE"#
eMULTIHOP = errnoNamed "EMULTIHOP"#
eNAMETOOLONG = errnoNamed "ENAMETOOLONG"#
eNETDOWN = errnoNamed "ENETDOWN"#
eNETRESET = errnoNamed "ENETRESET"#
eNETUNREACH = errnoNamed "ENETUNREACH"#
eNFILE = errnoNamed "ENFILE"#
eNOBUFS = errnoNamed "ENOBUFS"#
eNODATA = errnoNamed "ENODATA"#
eNODEV = errnoNamed "ENODEV"#
eNOENT = errnoNamed "ENOENT"#
eNOEXEC = errnoNamed "ENOEXEC"#
eNOLCK = errnoNamed "ENOLCK"#
eNOLINK = errnoNamed "ENOLINK"#
eNOMEM = errnoNamed "ENOMEM"#
eNOMSG = errnoNamed "ENOMSG"#
eNONET = errnoNamed "ENONET"#
eNOPROTOOPT = errnoNamed "ENOPROTOOPT"#
eNOSPC = errnoNamed "ENOSPC"#
eNOSR = errnoNamed "ENOSR"#
eNOSTR = errnoNamed "ENOSTR"#
eNOSYS = errnoNamed "ENOSYS"#
eNOTBLK = errnoNamed "ENOTBLK"#
eNOTCONN = errnoNamed "ENOTCONN"#
eNOTDIR = errnoNamed "ENOTDIR"#
eNOTEMPTY = errnoNamed "ENOTEMPTY"#
eNOTSOCK = errnoNamed "ENOTSOCK"#
eNOTSUP = errnoNamed "ENOTSUP"#
eNOTTY = errnoNamed "ENOTTY"#
eNXIO = errnoNamed "ENXIO"#
eOPNOTSUPP = errnoNamed "EOPNOTSUPP"#
ePERM = errnoNamed "EPERM"#
ePFNOSUPPORT = errnoNamed "EPFNOSUPPORT"#
ePIPE = errnoNamed "EPIPE"#
ePROCLIM = errnoNamed "EPROCLIM"#
ePROCUNAVAIL = errnoNamed "EPROCUNAVAIL"#
ePROGMISMATCH = errnoNamed "EPROGMISMATCH"#
ePROGUNAVAIL = errnoNamed "EPROGUNAVAIL"#
ePROTO = errnoNamed "EPROTO"#
ePROTONOSUPPORT = errnoNamed "EPROTONOSUPPORT"#
ePROTOTYPE = errnoNamed "EPROTOTYPE"#
eRANGE = errnoNamed "ERANGE"#
eREMCHG = errnoNamed "EREMCHG"#
eREMOTE = errnoNamed "EREMOTE"#
eROFS = errnoNamed "EROFS"#
eRPCMISMATCH = errnoNamed "ERPCMISMATCH"#
eRREMOTE = errnoNamed "ERREMOTE"#
eSHUTDOWN = errnoNamed "ESHUTDOWN"#
eSOCKTNOSUPPORT = errnoNamed "ESOCKTNOSUPPORT"#
eSPIPE = errnoNamed "ESPIPE"#
eSRCH = errnoNamed "ESRCH"#
eSRMNT = errnoNamed "ESRMNT"#
eSTALE = errnoNamed "ESTALE"#
eTIME = errnoNamed "ETIME"#
eTIMEDOUT = errnoNamed "ETIMEDOUT"#
eTOOMANYREFS = errnoNamed "ETOOMANYREFS"#
eTXTBSY = errnoNamed "ETXTBSY"#
eUSERS = errnoNamed "EUSERS"#
eWOULDBLOCK = errnoNamed "EWOULDBLOCK"#
eXDEV = errnoNamed "EXDEV"#
